// ahc-clock.so: the worker preloads it into a solver, whose clocks and waits then follow AHC_SPEED.
// What it misses, such as rdtsc, is found by batch/clock_probe.cpp.
#include <dlfcn.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// The C library's own function of that name.
#define REAL(name)                                                                          \
  ([] {                                                                                     \
    static auto* const real = reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name)); \
    return real;                                                                            \
  }())

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter): libc's signatures
namespace {

constexpr const char* kPending = "unknown_before_ahc_feature";  // as in core/settings.hpp, which needs exceptions
constexpr std::int64_t kSecond = 1'000'000'000;

std::int64_t nanoseconds(const timespec& time) { return time.tv_sec * kSecond + time.tv_nsec; }
std::int64_t nanoseconds(const timeval& time) { return time.tv_sec * kSecond + time.tv_usec * 1000; }
timespec as_timespec(std::int64_t time) { return {time / kSecond, time % kSecond}; }
timeval as_timeval(std::int64_t time) { return {time / kSecond, time % kSecond / 1000}; }
std::int64_t scaled(std::int64_t span, double factor) {
  return static_cast<std::int64_t>(std::min(static_cast<double>(span) * factor, 0x1p62));
}

struct Scale {
  double speed = 1;
  double rate = 1;  // of the solver's clocks

  // Where each clock stood when the case began, so that all the solver's processes agree. CPU clocks began at 0.
  std::array<std::int64_t, CLOCK_TAI + 1> origins{};

  Scale() {
    const char* const given = REAL(getenv)("AHC_SPEED");
    const char* const start = REAL(getenv)("AHC_CLOCK_START");
    if (given == nullptr) return;
    speed = std::strtod(given, nullptr);
    rate = 1 / speed;
    // Not strtoll: if it is built with glibc 2.38, an older machine could not load us.
    const std::int64_t age =
        start != nullptr ? real_now(CLOCK_MONOTONIC) - static_cast<std::int64_t>(std::strtod(start, nullptr)) : 0;
    for (const clockid_t clock : {CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_MONOTONIC_RAW, CLOCK_REALTIME_COARSE,
                                  CLOCK_MONOTONIC_COARSE, CLOCK_BOOTTIME, CLOCK_TAI})
      origins[clock] = real_now(clock) - age;
  }

  static std::int64_t real_now(clockid_t clock) {
    timespec time{};
    REAL(clock_gettime)(clock, &time);
    return nanoseconds(time);
  }

  timespec convert(clockid_t clock, const timespec& time, double factor) const {
    const std::int64_t origin = static_cast<std::size_t>(clock) < origins.size() ? origins[clock] : 0;
    return as_timespec(origin + scaled(nanoseconds(time) - origin, factor));
  }
};

// Another library's constructor may read the clock before ours has run.
const Scale& scale() {
  static const Scale kScale;
  return kScale;
}

std::int64_t solvers_now(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return nanoseconds(time);
}

// A span or a deadline of the solver's, in real time. Null and a time that means "never" stay as they are.
class RealTime {
 public:
  explicit RealTime(const timespec* time, clockid_t clock_of_deadline = -1) : time_(time) {
    if (time == nullptr || time->tv_sec > std::int64_t{UINT32_MAX}) return;
    real_ = scale().convert(clock_of_deadline, *time, scale().speed);
    time_ = &real_;
  }

  const timespec* get() const { return time_; }

 private:
  const timespec* time_;
  timespec real_{};
};

}  // namespace

extern "C" {

// Our search library scales its own clock if it finds this variable, as in a static program.
// A parameter that is read before its formula has a value ends the solver, which might hide that by using a default.
char* getenv(const char* name) noexcept {
  char* const value = std::strcmp(name, "AHC_SPEED") == 0 ? nullptr : REAL(getenv)(name);
  if (value == nullptr || std::strcmp(value, kPending) != 0) return value;
  dprintf(STDERR_FILENO, "%s is read before ahc_feature has all the features of its formula\n", name);
  _exit(EXIT_FAILURE);
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const int status = REAL(clock_gettime)(clock, time);
  if (status == 0) *time = scale().convert(clock, *time, scale().rate);
  return status;
}

// Versions of the C library differ in the type of the second parameter.
int time_of_day(timeval* time) asm("gettimeofday");
int time_of_day(timeval* time) {
  if (time != nullptr) *time = as_timeval(solvers_now(CLOCK_REALTIME));
  return 0;
}

time_t time(time_t* copy) noexcept {
  const time_t seconds = solvers_now(CLOCK_REALTIME) / kSecond;
  return copy != nullptr ? *copy = seconds : seconds;
}

int timespec_get(timespec* time, int base) noexcept { return clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0; }
clock_t clock() noexcept { return solvers_now(CLOCK_PROCESS_CPUTIME_ID) / (kSecond / CLOCKS_PER_SEC); }

clock_t times(tms* used) noexcept {
  if (REAL(times)(used); used != nullptr) {
    for (clock_t* ticks : {&used->tms_utime, &used->tms_stime}) *ticks = scaled(*ticks, scale().rate);
  }
  return solvers_now(CLOCK_MONOTONIC) / (kSecond / sysconf(_SC_CLK_TCK));
}

int getrusage(int who, rusage* usage) noexcept {
  const int status = REAL(getrusage)(who, usage);
  for (timeval* used : {&usage->ru_utime, &usage->ru_stime})
    *used = as_timeval(scaled(nanoseconds(*used), scale().rate));
  return status;
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  const int error = REAL(clock_nanosleep)(clock, flags, RealTime(time, flags != 0 ? clock : -1).get(), left);
  if (error == EINTR && flags == 0 && left != nullptr) *left = scale().convert(-1, *left, scale().rate);
  return error;
}

int nanosleep(const timespec* span, timespec* left) {
  const int error = clock_nanosleep(CLOCK_MONOTONIC, 0, span, left);
  if (error != 0) errno = error;
  return error != 0 ? -1 : 0;
}

int usleep(useconds_t span) { return REAL(usleep)(scaled(span, scale().speed)); }

unsigned sleep(unsigned seconds) {
  timespec span{seconds, 0};
  return nanosleep(&span, &span) == 0 ? 0 : span.tv_sec;
}

int poll(pollfd* files, nfds_t count, int ms) {
  return REAL(poll)(files, count, ms > 0 ? scaled(ms, scale().speed) : ms);
}

int ppoll(pollfd* files, nfds_t count, const timespec* span, const sigset_t* blocked) {
  return REAL(ppoll)(files, count, RealTime(span).get(), blocked);
}

int epoll_wait(int poller, epoll_event* events, int most, int ms) {
  return REAL(epoll_wait)(poller, events, most, ms > 0 ? scaled(ms, scale().speed) : ms);
}

int select(int count, fd_set* readers, fd_set* writers, fd_set* faulty, timeval* span) {
  const timespec wanted = as_timespec(span != nullptr ? nanoseconds(*span) : 0);
  return pselect(count, readers, writers, faulty, RealTime(span != nullptr ? &wanted : nullptr).get(), nullptr);
}

int setitimer(int which, const itimerval* timer, itimerval* before) noexcept {
  itimerval real = *timer;
  for (timeval* span : {&real.it_value, &real.it_interval}) {
    if (timerisset(span)) *span = as_timeval(scaled(nanoseconds(*span), scale().speed) + 1000);  // 0 would turn it off
  }
  return REAL(setitimer)(which, &real, before);
}

unsigned alarm(unsigned seconds) noexcept {
  itimerval timer{{}, {seconds, 0}};
  setitimer(ITIMER_REAL, &timer, &timer);
  return scaled(nanoseconds(timer.it_value), scale().rate) / kSecond;
}

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock, const timespec* end) {
  return REAL(pthread_cond_clockwait)(condition, mutex, clock, RealTime(end, clock).get());
}

// The condition's clock cannot be read, but the two that it can have are decades apart.
int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* end) {
  return pthread_cond_clockwait(condition, mutex, end->tv_sec > kSecond ? CLOCK_REALTIME : CLOCK_MONOTONIC, end);
}

int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock, const timespec* end) noexcept {
  return REAL(pthread_mutex_clocklock)(mutex, clock, RealTime(end, clock).get());
}

int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* end) {
  return REAL(sem_clockwait)(semaphore, clock, RealTime(end, clock).get());
}

int sem_timedwait(sem_t* semaphore, const timespec* end) { return sem_clockwait(semaphore, CLOCK_REALTIME, end); }

// Rust's locks and C++'s futures wait through this.
long syscall(long number, ...) noexcept {  // NOLINT(modernize-avoid-variadic-functions)
  std::array<void*, 6> words{};
  va_list list;
  va_start(list, number);
  for (void*& word : words) word = va_arg(list, void*);
  va_end(list);
  const auto operation = static_cast<int>(reinterpret_cast<std::intptr_t>(words[1]));
  const bool has_deadline = number == SYS_futex && (operation & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET;
  const RealTime end(has_deadline ? static_cast<timespec*>(words[3]) : nullptr,
                     (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC);
  const void* const fourth = has_deadline ? end.get() : words[3];
  return REAL(syscall)(number, words[0], words[1], words[2], fourth, words[4], words[5]);
}

}  // extern "C"

// This runs before there are threads. With a C library that is too old, every program fails, which the probe notices.
[[gnu::constructor]] static void start() {  // NOLINT(misc-use-anonymous-namespace)
  if (REAL(sem_clockwait) == nullptr || scale().speed <= 0) _exit(1);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
