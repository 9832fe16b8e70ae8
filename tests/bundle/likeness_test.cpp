#include "bundle/likeness.hpp"

#include <gmock/gmock.h>

#include <random>

#include "bundle/check.hpp"
#include "core/random.hpp"

namespace ahc::bundle {
namespace {

Sample scoring(double score) {
  const auto points = static_cast<Score>(score);
  return {{.score = points}, std::to_string(points)};
}

struct Rates {
  double failed = 0;
  double played_again = 0;
};

// `noise` gives one run's deviation as a fraction of its score.
Rates rates_of(double loss, bool has_run, const std::function<double(std::mt19937_64&)>& noise) {
  constexpr int kChecks = 10'000;
  std::mt19937_64 rng(1);
  const auto sample = [&](const CaseTrial& trial, double lost) {
    return scoring(std::stod(trial.input.content) * (1 - lost + noise(rng)));
  };
  int rounds = 0;
  const Player player{[&](Round& round) {
                        ++rounds;
                        for (CaseTrial& trial : round) trial.solver = sample(trial, 0);
                        for (CaseTrial& trial : round) trial.bundle = sample(trial, loss);
                      },
                      [&](Round& round) {
                        for (CaseTrial& trial : round) trial.solver_again = sample(trial, 0);
                      }};
  Rates rates;
  for (int check = 0; check < kChecks; ++check) {
    Round round{{{"", "1000"}}, {{"", "50000"}}, {{"", "700000"}}, {{"", "9000000"}}};
    for (CaseTrial& trial : round) trial.stored = has_run ? std::optional(sample(trial, 0).result) : std::nullopt;
    rounds = 0;
    rates.failed += passes(compare(round, Objective::kMaximise, player)) ? 0 : 100.0 / kChecks;
    rates.played_again += rounds > 1 ? 100.0 / kChecks : 0;
  }
  return rates;
}

TEST(Likeness, RarelyFailsAnHonestBundleOrPassesOneThatLostFivePercent) {
  const auto normal = [](std::mt19937_64& rng) { return std::normal_distribution(0.0, 0.01)(rng); };
  const std::map<std::string, std::function<double(std::mt19937_64&)>> noises{
      {"normal", normal},
      {"uniform", [](std::mt19937_64& rng) { return std::uniform_real_distribution(-0.0173, 0.0173)(rng); }},
      {"skewed", [](std::mt19937_64& rng) { return -std::exponential_distribution(100.0)(rng); }},
      {"rare outliers", [&](std::mt19937_64& rng) { return normal(rng) / 10 - (rng() % 20 == 0 ? 0.045 : 0); }}};
  for (const auto& [name, noise] : noises) {
    for (const bool has_run : {false, true}) {
      const Rates honest = rates_of(0, has_run, noise);
      const Rates worse = rates_of(0.05, has_run, noise);
      std::cout << name << (has_run ? ", with a run" : "") << ": honest fails " << honest.failed << "%, again "
                << honest.played_again << "%; worse fails " << worse.failed << "%, again " << worse.played_again
                << "%\n";
      EXPECT_LT(honest.failed, 1) << name;
      EXPECT_GT(worse.failed, 95) << name;
    }
  }
}

// The solver scores 100 + `step` * its runs so far. `bundle_on` gets the case's index.
Likeness likeness_of(int step, Objective objective, const std::function<Sample(int)>& bundle_on) {
  int runs = 0;
  Round round{{{"", "0"}}, {{"", "1"}}, {{"", "2"}}, {{"", "3"}}};
  const auto run_solver = [&](Sample CaseTrial::* side, Round& played) {
    for (CaseTrial& trial : played) trial.*side = scoring(100 + step * (runs % 2));
    ++runs;
  };
  return compare(round, objective,
                 {[&](Round& played) {
                    run_solver(&CaseTrial::solver, played);
                    for (CaseTrial& trial : played) trial.bundle = bundle_on(std::stoi(trial.input.content));
                  },
                  [&](Round& played) { run_solver(&CaseTrial::solver_again, played); }});
}

TEST(Likeness, FindsAFaultOnOneCaseOfFour) {
  const auto but_one = [](const Sample& odd) { return [=](int index) { return index == 2 ? odd : scoring(100); }; };
  EXPECT_EQ(likeness_of(0, Objective::kMaximise, but_one(scoring(100))), Likeness::kSame);
  EXPECT_EQ(likeness_of(0, Objective::kMaximise, but_one(scoring(101))), Likeness::kDifferent);
  EXPECT_EQ(likeness_of(1, Objective::kMaximise, but_one(scoring(200))), Likeness::kWithinSpread);
  EXPECT_EQ(likeness_of(1, Objective::kMinimise, but_one(scoring(200))), Likeness::kWorse);
  EXPECT_EQ(likeness_of(1, Objective::kMaximise, but_one(scoring(50))), Likeness::kWorse);
  EXPECT_EQ(likeness_of(1, Objective::kMaximise, but_one({{Verdict::kTimeLimit}})), Likeness::kFails);
}

// The percentage of failed checks. Each function gets the case's index, and a random number from 0 to 1.
double failures_of(const std::function<Sample(int, double)>& solver, const std::function<Sample(int, double)>& bundle,
                   const std::function<Sample(int, double)>& run = {}) {
  constexpr int kChecks = 2000;
  Rng rng(1);
  const auto play = [&](Round& round, Sample CaseTrial::* side, const auto& program) {
    for (CaseTrial& trial : round) trial.*side = program(std::stoi(trial.input.content), rng.unit());
  };
  const Player player{[&](Round& round) {
                        play(round, &CaseTrial::solver, solver);
                        play(round, &CaseTrial::bundle, bundle);
                      },
                      [&](Round& round) { play(round, &CaseTrial::solver_again, solver); }};
  int failed = 0;
  for (int check = 0; check < kChecks; ++check) {
    Round round{{{"", "0"}}, {{"", "1"}}, {{"", "2"}}, {{"", "3"}}};
    for (int index = 0; run && index < 4; ++index) round[index].stored = run(index, rng.unit()).result;
    failed += !passes(compare(round, Objective::kMaximise, player));
  }
  return 100.0 * failed / kChecks;
}

TEST(Likeness, SeesALossBesideANoisyCase) {
  const auto with_mean = [](double mean) {
    return [=](int index, double luck) { return scoring(index == 0 ? 1 + 4 * luck : mean * (1 + luck / 100)); };
  };
  EXPECT_LT(failures_of(with_mean(9000), with_mean(9000)), 1);
  EXPECT_GT(failures_of(with_mean(9000), with_mean(6000)), 99);
}

TEST(Likeness, CountsASmallLossOnlyIfEveryCaseShowsIt) {
  const auto tying = [](int, double luck) { return Sample{{.score = 10'000}, std::to_string(luck)}; };
  EXPECT_EQ(failures_of(tying, [](int index, double) { return scoring(index == 0 ? 9990 : 10'000); }), 0);
  EXPECT_EQ(failures_of(tying, [](int, double) { return scoring(9990); }), 100);
}

TEST(Likeness, AllowsForLuckAndAQuieterMachineInTheRun) {
  const auto converging = [](int, double luck) { return scoring(luck < 0.05 ? 999'999 : 1'000'000); };
  const auto with_mean = [](double mean) { return [=](int, double luck) { return scoring(mean + luck * 1000); }; };
  EXPECT_LT(failures_of(converging, converging, converging), 1);
  EXPECT_LT(failures_of(with_mean(1e6), with_mean(1e6), with_mean(1.005e6)), 1);
  EXPECT_GT(failures_of(with_mean(1e6), with_mean(1e6), with_mean(1.05e6)), 99);
}

TEST(Likeness, CountsCrashesAgainstThoseOfTheSolver) {
  const auto crashing = [](double share) {
    return [=](int, double luck) { return luck < share ? Sample{{Verdict::kRuntimeError}} : scoring(100); };
  };
  EXPECT_LT(failures_of(crashing(0.05), crashing(0.05), crashing(0)), 1.5);
  EXPECT_GT(failures_of(crashing(0), crashing(0.5)), 85);
}

TEST(Likeness, AllowsOnlyTheSolverMoreLines) {
  const Result result{.score = 5};
  EXPECT_TRUE(is_same_answer({result, "1\n2\n"}, {result, "# debug\n1\n# more\n2\n"}));
  EXPECT_FALSE(is_same_answer({result, "1\n2\n"}, {result, "2\n1\n"}));
  EXPECT_FALSE(is_same_answer({result, "1\n2\n"}, {{.score = 6}, "1\n2\n3\n"}));
}

TEST(CoveringCases, HaveBothEndsOfEveryFeature) {
  std::mt19937 rng(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Features> cases(1 + rng() % 20);
    for (Features& features : cases) features = {{"N", rng() % 9}, {"M", rng() % 2}, {"K", rng() % 99}, {"T", 5}};
    const std::vector<std::size_t> chosen = covering_cases(cases, 4);
    EXPECT_EQ(std::set(chosen.begin(), chosen.end()).size(), chosen.size());
    EXPECT_THAT(chosen.size(), testing::AllOf(testing::Ge(std::min<std::size_t>(4, cases.size())), testing::Le(6U)));
    for (const Features& features : cases) {
      for (const auto& feature : features) {
        const auto in_chosen = [&](std::size_t index) { return cases[index].at(feature.first); };
        EXPECT_LE(in_chosen(std::ranges::min(chosen, {}, in_chosen)), feature.second);
        EXPECT_GE(in_chosen(std::ranges::max(chosen, {}, in_chosen)), feature.second);
      }
    }
  }
}

}  // namespace
}  // namespace ahc::bundle
