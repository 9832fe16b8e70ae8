// For batch/clock_probe.cpp: with AHC_FAST_RDTSC set, the instruction rdtsc traps, and jumps ahead at each reading.
// That is too slow for a real run. A program that the solver starts may crash, since its loader uses rdtsc too.
#ifdef __x86_64__
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <x86intrin.h>

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

namespace {

constexpr std::uintptr_t kLargestVdso = 0x4000;

greg_t high_half = 0;  // of the counter
bool has_reported = false;

void on_fault(int /*signal*/, siginfo_t* /*cause*/, void* context) {
  greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const auto* const code = reinterpret_cast<std::uint8_t*>(registers[REG_RIP]);  // NOLINT(performance-no-int-to-ptr)
  const bool is_rdtscp = code[0] == 0x0F && code[1] == 0x01 && code[2] == 0xF9;
  if (!is_rdtscp && (code[0] != 0x0F || code[1] != 0x31)) _Exit(EXIT_FAILURE);
  if (registers[REG_RIP] - getauxval(AT_SYSINFO_EHDR) < kLargestVdso) {
    prctl(PR_SET_TSC, PR_TSC_ENABLE);  // the system's own clocks get the truth
    return;
  }
  if (!std::exchange(has_reported, true)) dprintf(2, "\n[DATA] ahc_read_rdtsc = 1\n");
  registers[REG_RAX] = 0;
  registers[REG_RDX] = ++high_half;
  registers[REG_RIP] += is_rdtscp ? 3 : 2;
}

// The trap is set every few milliseconds of CPU time, so a shell that only starts the solver never has it.
[[gnu::constructor]] void start() {
  if (std::getenv("AHC_FAST_RDTSC") == nullptr) return;
  high_half = static_cast<greg_t>(__rdtsc() >> 32) + 100;  // ahead of any true reading of this run
  struct sigaction action{};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
  std::signal(SIGRTMAX, [](int) { prctl(PR_SET_TSC, PR_TSC_SIGSEGV); });
  sigevent tick{};
  tick.sigev_signo = SIGRTMAX;
  const itimerspec ticks{{0, 5'000'000}, {0, 10'000'000}};
  timer_t timer{};
  if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &tick, &timer) == 0) timer_settime(timer, 0, &ticks, nullptr);
}

}  // namespace
#endif
