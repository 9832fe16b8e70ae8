#include "cloud/cloud_engine.hpp"

#include "remote/remote_pool.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/python_driver.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

struct Cloud {
  std::string backend;
  std::optional<int> workers;
  double limit;  // in core-seconds
  double used = 0;
  std::unique_ptr<Process> driver{};
};

class CloudEngine final : public Engine {
 public:
  CloudEngine(Cloud& cloud, const PoolNeeds& needs, const Payload& payload, const Rehearsal& rehearsal)
      : cloud_(cloud),
        settings_{{"backend", cloud.backend},    {"workers", or_null(cloud.workers)},
                  {"local_jobs", needs.jobs},    {"memory_mib", needs.entrants.front().conditions.limits.memory_mib},
                  {"payload", payload.folder()}, {"hash", payload.hash()}} {
    if (!cloud.driver) {
      const std::string advice = "--cloud needs Lithops 3.9 or later. To install it: " +
                                 shell_join({shared_folder() / "scripts/install-packages", "cloud"});
      cloud.driver = start_python_driver({{shared_folder() / "tools/cloud/lithops_driver.py"}}, advice,
                                         cache_folder() / "lithops/bin/python3", ErrorStream::kDiscarded);
    }
    announce_cost(needs);
    start(rehearsal.chunk);
    std::optional<Reply> answer;
    while (std::optional<Reply> reply = next_reply()) answer = std::move(reply);
    try {
      if (!answer) throw std::runtime_error(failure());
      rehearsal.check(*answer);
    } catch (const std::runtime_error& error) {
      throw InputError({"--cloud " + cloud.backend}, error.what());
    }
  }

  // A call cannot be taken back, so a short chunk is what limits the cost of Ctrl-C and of a worker's death.
  Lanes lanes() const override { return {std::vector(is_spent() ? 0 : news_.at("workers").get<int>(), 1), 10}; }

  void start(const ChunkFiles& chunks) override {
    settings_.update({{"chunks", chunks.paths}, {"seconds", chunks.longest_seconds}});
    news_.erase("end");
    cloud_.driver->write(json_line(settings_) + "\n");
  }

  std::optional<Reply> next_reply() override {
    while (!news_.contains("end")) {
      const std::string line = cloud_.driver->read_line().value_or(R"({"problem": "its driver has died", "end": 1})");
      if (std::optional<Reply> reply = read_reply(line, cloud_.backend)) return reply;
      const nlohmann::json news = nlohmann::json::parse(line, nullptr, false);
      news_.update(news.is_object() ? news : nlohmann::json{{"problem", line}});
      cloud_.used += std::exchange(news_["used"], 0).get<double>();
      if (is_spent()) stop();
    }
    return std::nullopt;
  }

  void stop() override { cloud_.driver->write("\n"); }

  std::string failure() const override {
    if (!is_spent()) return "Lithops could not run the cases: " + last_words(news_.at("problem"));
    return fmt::format("the limit of {} core-seconds is used up. To raise it, give --cloud-limit", cloud_.limit);
  }

 private:
  bool is_spent() const { return cloud_.used >= cloud_.limit; }

  void announce_cost(const PoolNeeds& needs) {
    constexpr double kSecondsToStart = 0.25;  // a case's share of the start of its chunk
    double seconds = 0;
    for (const Entrant& one : needs.entrants) seconds += longest_seconds_of(one.conditions.limits) + kSecondsToStart;
    settings_["case_seconds"] = seconds;
    const auto cases = static_cast<double>(needs.most_cases.value_or(0) + 1);  // with the rehearsal
    const double most = needs.most_cases ? std::ceil(cloud_.used + cases * seconds) : cloud_.limit;
    const std::string text = fmt::format("may use {} core-seconds, and the limit is {}.", most, cloud_.limit);
    if (most > cloud_.limit) throw InputError(fmt::format("this {} To allow it, give --cloud-limit {}", text, most));
    say("This " + text);
  }

  Cloud& cloud_;
  nlohmann::json settings_;
  nlohmann::json news_{{"workers", 0}, {"used", 0}, {"problem", ""}};  // the latest of each kind
};

}  // namespace

PoolMaker pool_in_cloud(const std::string& backend, std::optional<int> workers, double most_core_seconds) {
  return remote_pool([cloud = std::make_shared<Cloud>(Cloud{backend, workers, most_core_seconds})](
                         const auto&... needed) { return std::make_unique<CloudEngine>(*cloud, needed...); });
}

}  // namespace ahc
