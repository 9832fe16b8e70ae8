#include "stats/title.hpp"

#include <deque>
#include <ranges>
#include <tuple>

#include "stats/sequential_test.hpp"
#include "support/seed_set.hpp"

namespace ahc {
namespace {

constexpr RunId kNobody = 0;

struct Contender : Evidence {
  // A contender that has lost stays out until it, or the solver that beat it, has new results.
  std::optional<RunId> beaten_by;

  RunId solver() const { return latest().solver_id; }

  // The cases of these seeds. None unless it has them all.
  const std::vector<CaseId>& cases_of(const CaseNames& seeds) const {
    if (std::exchange(asked_, {&seeds, runs().size()}) == std::pair(&seeds, runs().size())) return cases_;
    cases_.clear();
    CaseNames found;
    for (const CaseScore& entry : results()) {
      if (!std::ranges::binary_search(seeds, entry.name)) continue;
      cases_.push_back(entry.id);
      found.push_back(entry.name);
    }
    if (sorted_names(std::move(found)) != seeds) cases_.clear();
    return cases_;
  }

 private:
  mutable std::pair<const CaseNames*, std::size_t> asked_;  // the holder gets the same question from every challenger
  mutable std::vector<CaseId> cases_;
};

class Succession {
 public:
  explicit Succession(const Yardstick& yardstick) : yardstick_(yardstick) {}

  void add(const RunScores& scores) {
    const Run& run = scores.run;
    if (!run.counts_for_best || run.is_table_of_bests() || scores.sheet.cases.empty()) return;
    Contender* const known = contender_like(run.solver_id, run);
    Contender& entrant = known != nullptr ? *known : contenders_.emplace_back();
    entrant.add(scores);
    entrant.beaten_by.reset();
    if (is_overruled(run)) entrant.beaten_by = kNobody;
    if (entrant.beaten_by) return;
    if (holder_ != nullptr && relevance_of(run) < relevance_) return;
    if (run.conditions.has_fresh_seeds) return add_side_of_duel(scores);
    if (holds(run) || (scores.sheet.accepted() > 0 && is_vacant_for(run))) {
      for (Contender& other : contenders_) {
        if (other.beaten_by == run.solver_id) other.beaten_by.reset();
      }
      crown(run);
      defend(entrant, run);
    } else if (Contender* const holder = holder_ != nullptr ? contender_like(holder_->solver_id, run) : nullptr) {
      if (std::exchange(relevance_, relevance_of(run)) < relevance_of(run)) holder_ = &holder->latest();
      if (is_out_of_reach(*holder, scores) || takes_title(entrant, *holder, run)) defend(entrant, run, {holder});
    }
  }

  void give(const GivenTitle& given) {
    given_ = &given;
    holder_ = &given.run;
    relevance_ = std::max(relevance_, relevance_of(given.run));
    for (Contender& other : contenders_)
      other.beaten_by = is_overruled(other.latest()) ? std::optional(kNobody) : std::nullopt;
    if (Contender* const holder = contender_like(given.run.solver_id, given.run)) defend(*holder, given.run);
  }

  Title title(Rivals rivals) {
    if (holder_ == nullptr) return {};
    Title title{*holder_, given_ != nullptr, given_ != nullptr && given_->is_by_hand,
                relevance_ == Relevance::kContest ? "" : experiment_text(holder_->conditions)};
    const Contender* const holder = contender_like(holder_->solver_id, *holder_);
    if (holder == nullptr) return title;
    title.runs = most_telling_first(*holder);
    title.holder = title.best()->run;
    if (rivals == Rivals::kFind) title.rivals = rivals_of(*holder);
    return title;
  }

 private:
  bool holds(const Run& run) const { return holder_ != nullptr && holder_->solver_id == run.solver_id; }

  // The user has chosen the holder over this run, or over the one that it was scored again from.
  bool is_overruled(const Run& run) const {
    return given_ != nullptr && given_->is_by_hand && !holds(run) && run.original_id() <= given_->newest;
  }

  // An imported holder cannot be run on new inputs, so the title would be stuck.
  bool is_out_of_reach(const Contender& holder, const RunScores& challenger) {
    return holder.latest().is_imported() && !challenger.run.is_imported() && challenger.sheet.accepted() > 0 &&
           std::ranges::none_of(challenger.sheet.cases, [&](const CaseScore& entry) { return holder.has(entry.id); }) &&
           !default_names(challenger.run).empty() &&
           std::ranges::includes(names_of(challenger.sheet.cases), default_names(challenger.run));
  }

  // An experiment holds the title only until there is a run that says more about the contest.
  bool is_vacant_for(const Run& run) {
    return holder_ == nullptr ||
           (given_ == nullptr && relevance_of(run) > relevance_ && contender_like(holder_->solver_id, run) == nullptr);
  }

  Contender* contender_like(RunId solver, const Run& run) {
    for (Contender& contender : std::views::reverse(contenders_)) {
      if (contender.solver() == solver && have_same_conditions(contender.latest(), run)) return &contender;
    }
    return nullptr;
  }

  // The holder's own run under other conditions takes its place, unless that is just another experiment.
  void crown(const Run& run) {
    if (!holds(run)) {
      if (holder_ != nullptr && relevance_of(run) > relevance_) displaced_ = holder_->solver_id;
      given_ = nullptr;
    }
    if (!holds(run) || relevance_of(run) > relevance_of(*holder_) ||
        run.conditions.differences == holder_->conditions.differences)
      holder_ = &run;
    relevance_ = std::max(relevance_, relevance_of(run));
  }

  // Whether the shared cases include the default seeds, or all that the holder has run. Those count by name, and under
  // any conditions, so that a few cases after a change do not pass for all.
  bool is_full_comparison(const Contender& challenger, const Contender& holder, const Meeting& meeting,
                          const Run& occasion) {
    const std::vector<CaseId>& defaults = holder.cases_of(default_names(occasion));
    if (!defaults.empty() && std::ranges::all_of(defaults, [&](CaseId id) { return challenger.has(id); })) return true;
    return meeting.has_all_theirs && std::ranges::all_of(contenders_, [&](const Contender& other) {
             return &other == &holder || other.solver() != holder.solver() ||
                    relevance_of(other.latest()) < relevance_ ||
                    std::ranges::includes(names_of(holder.results()), names_of(other.results()));
           });
  }

  bool has_more_defaults(const Contender& challenger, const Contender& holder, const Run& occasion) {
    const CaseNames& defaults = default_names(occasion);
    return holder.cases_of(defaults).empty() && !challenger.cases_of(defaults).empty();
  }

  // Marks the loser, if the comparison leaves no doubt.
  bool takes_title(Contender& challenger, Contender& holder, const Run& occasion) {
    const Meeting meeting(challenger, holder, yardstick_);
    if (meeting.gains.empty() || (meeting.is_ahead && challenger.has_gap_beside(holder))) return false;
    const bool is_full =
        (!meeting.is_ahead && meeting.has_all_ours) || is_full_comparison(challenger, holder, meeting, occasion);
    const bool may_be_flattered = meeting.fails_more && yardstick_.has_no_worst_score();
    const bool wins =
        meeting.is_ahead && ((is_full && !may_be_flattered) || paired_gain(meeting.gains).is_clearly_better());
    Contender& loser = wins ? holder : challenger;
    if (is_full && (wins || meeting.has_all_ours || !has_more_defaults(challenger, holder, occasion)))
      loser.beaten_by = (wins ? challenger : holder).solver();
    return wins;
  }

  // A holder that is new, or has new results, meets everyone who has not lost. On different cases, A may beat B, B beat
  // C and C beat A, so nobody gets the title back in the same round.
  void defend(Contender& first, const Run& occasion, std::set<const Contender*> have_held = {}) {
    for (Contender* holder = &first; holder != nullptr;) {
      crown(holder->latest());
      have_held.insert(holder);
      const auto winner = std::ranges::find_if(contenders_, [&](Contender& other) {
        return !other.beaten_by && other.solver() != holder->solver() && !have_held.contains(&other) &&
               have_same_conditions(other.latest(), holder->latest()) && takes_title(other, *holder, occasion);
      });
      holder = winner != contenders_.end() ? &*winner : nullptr;
    }
  }

  // A duel stops when it looks good, so only its own test may judge it.
  void add_side_of_duel(const RunScores& second) {
    for (const RunScores* const first : std::views::reverse(waiting_sides_)) {
      const std::vector<CaseGain> gains = Baseline(second.sheet, yardstick_).gains_of(first->sheet);
      if (gains.empty()) continue;
      settle_duel(*first, second, winner_of_duel(gains));
      std::erase(waiting_sides_, first);
      return;
    }
    waiting_sides_.push_back(&second);
  }

  void settle_duel(const RunScores& first, const RunScores& second, std::optional<Side> side) {
    const bool is_second_ahead = side ? side == Side::kSecond : holds(second.run) || first.sheet.accepted() == 0;
    const RunScores& winner = is_second_ahead ? second : first;
    const Run& loser = (is_second_ahead ? first : second).run;
    Contender& beaten = *contender_like(loser.solver_id, loser);
    const bool may_win = winner.sheet.accepted() > 0 && (holds(loser) ? side.has_value() : is_vacant_for(winner.run)) &&
                         !contender_like(winner.run.solver_id, winner.run)->has_gap_beside(beaten);
    if (holds(winner.run) ? relevance_of(winner.run) > relevance_ : may_win) crown(winner.run);
    if (side && holds(winner.run)) beaten.beaten_by = winner.run.solver_id;
  }

  const CaseNames& default_names(const Run& run) {
    const auto [place, is_new] = default_names_.try_emplace(run.conditions.default_seeds);
    if (is_new) place->second = default_names_of(run.conditions);
    return place->second;
  }

  // First a run on the default seeds alone, since later runs are most likely to share its cases.
  std::vector<const RunScores*> most_telling_first(const Contender& holder) {
    const CaseNames& defaults = default_names(holder.latest());
    std::unordered_map<CaseId, std::pair<const CaseScore*, bool>> current_cases;  // a result, and if it is a default
    for (const CaseScore& entry : holder.results())
      current_cases.try_emplace(entry.id, &entry, std::ranges::binary_search(defaults, entry.name));
    std::map<std::tuple<bool, bool, std::size_t, std::int64_t, double, RunId>, const RunScores*, std::greater<>> order;
    for (const RunScores* const scores : holder.runs()) {
      std::int64_t current = 0;
      std::size_t on_defaults = 0;
      double lead = 0;
      for (const CaseScore& entry : scores->sheet.cases) {
        const auto found = current_cases.find(entry.id);
        if (found == current_cases.end()) continue;
        ++current;
        on_defaults += found->second.second;
        lead += yardstick_.gain(entry, *found->second.first).value_or(0);
      }
      const Run& run = scores->run;
      const bool is_given = given_ != nullptr && given_->run.id == run.id && current == std::ssize(scores->sheet.cases);
      const bool has_defaults = on_defaults > 0 && on_defaults >= defaults.size();
      order[{is_given, !run.conditions.has_fresh_seeds && current > 0, on_defaults, has_defaults ? -current : current,
             lead, -run.id}] = scores;
    }
    const auto runs = std::views::values(order);
    return {runs.begin(), runs.end()};
  }

  // Those that are newer than the holder, and the experiment that had the title.
  std::vector<const RunScores*> rivals_of(const Contender& holder) {
    const auto first_run = std::ranges::find(contenders_, holder.solver(), &Contender::solver)->runs().front()->run.id;
    std::map<RunId, const RunScores*> rivals;  // by solver; null if it has lost under the holder's conditions
    for (const Contender& other : contenders_) {
      const Run& run = other.latest();
      const bool is_candidate = run.id > first_run || other.solver() == displaced_;
      if (other.solver() == holder.solver() || run.is_imported()) continue;
      const bool has_lost = other.beaten_by || (is_candidate && is_clearly_behind(other));
      if (have_same_conditions(run, holder.latest()) && has_lost) rivals[other.solver()] = nullptr;
      const bool has_accepted = std::ranges::any_of(other.results(), std::not_fn(&CaseScore::is_failure));
      if (is_candidate && !has_lost && has_accepted) rivals.try_emplace(other.solver(), other.runs().back());
    }
    std::vector<const RunScores*> runs;
    std::ranges::remove_copy(std::views::values(rivals), std::back_inserter(runs), nullptr);
    return runs;
  }

  bool is_clearly_behind(const Contender& other) {
    const Contender* const holder = contender_like(holder_->solver_id, other.latest());
    if (holder == nullptr || holder->has_gap_beside(other)) return false;
    const Meeting meeting(other, *holder, yardstick_);
    return !meeting.is_ahead && paired_gain(meeting.gains).is_clearly_worse();
  }

  const Yardstick& yardstick_;
  std::deque<Contender> contenders_;
  const Run* holder_ = nullptr;  // a run of that solver, under the conditions that count now
  const GivenTitle* given_ = nullptr;
  Relevance relevance_ = Relevance::kExcluded;  // which a challenger needs
  RunId displaced_ = 0;
  std::vector<const RunScores*> waiting_sides_;
  std::map<std::string, CaseNames> default_names_;
};

}  // namespace

Title title_among(std::span<const RunScores* const> runs, const Yardstick& yardstick, std::span<const GivenTitle> given,
                  Rivals rivals) {
  Succession succession(yardstick);
  for (const RunScores* const scores : runs) {
    for (; !given.empty() && given.front().newest < scores->run.id; given = given.subspan(1))
      succession.give(given.front());
    succession.add(*scores);
  }
  if (!given.empty()) succession.give(given.back());
  return succession.title(rivals);
}

CaseNames default_names_of(const Conditions& conditions) {
  if (conditions.default_seeds.empty()) return {};
  CaseNames names;
  for (const Seed seed : parse_seed_list({"the default seeds", conditions.default_seeds}))
    names.push_back(short_name_of({.seed = seed}));
  return sorted_names(std::move(names));
}

}  // namespace ahc
