// Score sheets, and how the Store keeps them.
#include "store/score_sheet.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "core/numbers.hpp"
#include "store/database.hpp"
#include "store/store.hpp"
#include "support/json.hpp"

namespace ahc {

static_assert(std::has_unique_object_representations_v<CaseScore> && sizeof(CaseScore) == 24);

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mean, sum, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SheetTotals, internal_errors, late, wall_ms, slowest_ms, peak_kib, reported)

CaseScore::CaseScore(const Result& result, const Slot& slot)
    : id(slot.input.id),
      points(result.score.value_or(0)),
      position(static_cast<std::uint32_t>(slot.position)),
      host(boost::crc<16, 0x8005, 0, 0, true, true>(result.host.data(), result.host.size())),
      verdict(result.verdict),
      has_score(result.score.has_value()) {}

void ScoreSheet::add(const CaseResult& entry, const Limits& limits) {
  constexpr double kLargestSummed = 1e300;  // solvers print the largest double for "none yet", and a sum would overflow
  const Result& result = entry.result;
  if (!result.is_judged()) {
    ++totals.internal_errors;
    return;
  }
  cases.emplace_back(result, entry);
  totals.late += result.is_late(limits);
  totals.wall_ms.add(result.usage.wall_ms);
  totals.slowest_ms = std::max(totals.slowest_ms, result.usage.wall_ms);
  totals.peak_kib = std::max(totals.peak_kib, result.usage.peak_kib);
  for (const auto& [name, text] : result.reported) {
    const std::optional<double> number = parse_real(text);
    if (number && std::abs(*number) < kLargestSummed) totals.reported[name].add(number);
  }
}

std::size_t ScoreSheet::accepted() const { return std::ranges::count(cases, Verdict::kAccepted, &CaseScore::verdict); }

ScoreSheet Store::score_sheet(const Run& run) const {
  std::optional<ScoreSheet> sheet;
  const auto unpack = [&](Database::Row& row) {
    const SQLite::Column scores = row.getColumn(1);
    sheet = {std::vector(scores.getBytes() / sizeof(CaseScore), CaseScore()),
             nlohmann::json::parse(row.getColumn(0).getText())};
    if (!sheet->cases.empty()) std::memcpy(sheet->cases.data(), scores.getBlob(), std::span(sheet->cases).size_bytes());
  };
  database_->each_row("SELECT totals, scores FROM score_sheets WHERE run_id = ?", unpack, run.id);
  if (sheet) return *std::move(sheet);

  sheet.emplace();
  database_->read_then_cache(
      [&] {
        for (const CaseResult& entry : results(run).cases) sheet->add(entry, run.conditions.limits);
      },
      [&] {
        const Blob scores{{reinterpret_cast<const char*>(sheet->cases.data()), std::span(sheet->cases).size_bytes()}};
        database_->execute("INSERT INTO score_sheets VALUES (?, ?, ?)", run.id, json_line(sheet->totals), scores);
      });
  return *std::move(sheet);
}

}  // namespace ahc
