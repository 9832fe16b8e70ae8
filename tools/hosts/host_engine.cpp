#include "hosts/host_engine.hpp"

#include <future>

#include "hosts/host.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

// Runs its arguments until their end or that of its input, which also comes if `ahc` is killed.
constexpr const char* kUntilInputEnds = R"(exec 3<&0; { read -r _ <&3; kill 0; } >&- 2>&- & exec "$@" </dev/null 3<&-)";

// Each of parallel's job slots is a lane. The first line feed ends a reply that was cut off.
constexpr const char* kRunChunkInLane = R"(sh "$AHC_LANES"/{%} <{} 2>&1 || { printf '\nlost\n'; exit 1; })";

void require_programs() {
  // moreutils has another program of that name.
  const bool has_parallel =
      find_on_path("parallel") &&
      capture({{"parallel", "--plain", "--version"}}, ErrorStream::kDiscarded).output.starts_with("GNU parallel");
  if (has_parallel && find_on_path("ssh") && find_on_path("rsync")) return;
  throw InputError("--hosts needs GNU parallel, ssh and rsync. To install them: " +
                   shell_join({shared_folder() / "scripts/install-packages", "hosts"}) +
                   " (or: sudo apt install parallel openssh-client rsync)");
}

// parallel gives each chunk to the first free lane. After a failure it starts no more, and the pool's next pass goes
// on without that host. Its own remote mode would need Perl on the hosts, and a login for every core.
class HostEngine final : public Engine {
 public:
  HostEngine(const std::vector<Login>& logins, const Payload& payload, const Rehearsal& rehearsal)
      : folder_(payload.folder().parent_path()) {
    auto prepared = mapped(logins, [&](const Login& login) {
      return std::async(std::launch::async, [&] { return Host(login, payload, rehearsal); });
    });
    for (std::size_t index = 0; index < prepared.size(); ++index) {
      try {
        hosts_.push_back(prepared[index].get());
      } catch (const std::runtime_error& error) {
        warn(fmt::format("the host {} is not used: {}", logins[index].name, error.what()));
      }
    }
    if (hosts_.empty()) throw InputError({"--hosts"}, "no host can run the cases");
  }

  Lanes lanes() const override { return {mapped(open_lanes(), &Lane::width), 120}; }

  void start(const ChunkFiles& chunks) override {
    lanes_ = open_lanes();
    for (int slot = 1; const auto& [host, width] : lanes_)
      write_file(folder_.path() / std::to_string(slot++), "exec " + shell_join(hosts_[host].chunk_command(width)));
    write_file(folder_.path() / "chunks", fmt::format("{}", fmt::join(chunks.paths, "\n")));
    parallel_.emplace(Command{{"sh", "-c", kUntilInputEnds, "sh", "parallel", "--plain", "--line-buffer", "--tagstring",
                               "{%}", "--halt", "soon,fail=1", "--jobs", std::to_string(lanes_.size()), "--arg-file",
                               folder_.path() / "chunks", kRunChunkInLane},
                              "",
                              {{"PARALLEL_SHELL", "/bin/sh"}, {"AHC_LANES", folder_.path()}}},
                      ErrorStream::kWithOutput, Process::Group::kOwn);
  }

  std::optional<Reply> next_reply() override {
    while (const std::optional<std::string> line = parallel_->read_line()) {
      const std::size_t tab = line->find('\t');
      const std::size_t lane = parse_integer<std::size_t>(line->substr(0, tab)).value_or(0) - 1;
      if (lane >= lanes_.size()) {
        complaints_ = last_words(complaints_ + '\n' + *line);
      } else if (std::optional<Reply> reply = hosts_[lanes_[lane].host].hear(line->substr(tab + 1))) {
        return reply;
      }
    }
    return std::nullopt;
  }

  // Ends parallel, and with it all that runs on the hosts.
  void stop() override { parallel_->close_input(); }

  std::string failure() const override {
    if (open_lanes().empty()) return "no host can run the remaining cases";
    return "GNU parallel failed on this machine, before it reached a host: " + last_words(complaints_);
  }

 private:
  struct Lane {
    std::size_t host;
    int width;
  };

  // As few as can be, and about equally wide.
  std::vector<Lane> open_lanes() const {
    constexpr int kMostLogins = 8;  // sshd begins to refuse at 10 unfinished logins
    const auto [fewest, most] = std::ranges::minmax(mapped(hosts_, &Host::jobs));
    const int width = std::max(fewest, (most + kMostLogins - 1) / kMostLogins);
    std::vector<Lane> lanes;
    for (std::size_t index = 0; index < hosts_.size(); ++index) {
      const int jobs = hosts_[index].is_banned() ? 0 : hosts_[index].jobs();
      const int count = (jobs + width - 1) / width;
      for (int lane = 0; lane < count; ++lane) lanes.push_back({index, (jobs + lane) / count});
    }
    return lanes;
  }

  ScratchFolder folder_;
  std::vector<Host> hosts_;
  std::vector<Lane> lanes_;  // of the running parallel
  std::string complaints_;   // its own
  std::optional<Process> parallel_;
};

}  // namespace

PoolMaker pool_on_hosts(const std::string& hosts, std::optional<int> jobs) {
  return remote_pool([=](const PoolNeeds& /*needs*/, const Payload& payload, const Rehearsal& rehearsal) {
    std::vector<Login> logins = read_logins(hosts);
    for (Login& login : logins) login.jobs = login.jobs ? login.jobs : jobs;
    require_programs();
    return std::make_unique<HostEngine>(logins, payload, rehearsal);
  });
}

}  // namespace ahc
