// The pages, and their data.
#include <archive.h>
#include <archive_entry.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <unordered_map>

#include "core/internal/utf8.hpp"
#include "support/format.hpp"
#include "visualizer/painters.hpp"
#include "visualizer/web_files.hpp"

namespace ahc::vis {
namespace {

// Appends a module to `script` after those that it imports, each once and without its import lines.
// So an import takes one line, and the names at the top level of all the modules must differ.
void append_module(const std::string& name, std::set<std::string>& seen, std::string& script) {
  constexpr std::string_view kPathBegin = "from \"./";
  if (!seen.insert(name).second) return;
  std::istringstream source{std::string(web_file(name))};
  std::string own;
  for (std::string line; std::getline(source, line);) {
    if (line.starts_with("import ")) {
      const std::size_t begin = line.find(kPathBegin) + kPathBegin.size();
      append_module(line.substr(begin, line.rfind('"') - begin), seen, script);
    } else {
      own += line + '\n';
    }
  }
  script += own;
}

using nlohmann::json;

constexpr std::array kShapeNames{"solid", "token", "gate", "ring", "target"};

// Each cell's distance from the first cell of its piece: few distinct numbers, where the ids are all different.
json pack_pieces(const std::vector<int>& pieces) {
  std::unordered_map<int, Cell> first_cell;
  std::vector<std::int64_t> offsets;
  for (const int piece : pieces) {
    const auto cell = static_cast<Cell>(offsets.size());
    offsets.push_back(cell - first_cell.try_emplace(piece, cell).first->second);
  }
  return pack_numbers(offsets);
}

json board_json(const SceneBoard& board) {
  json symbols = json::array();
  for (const Symbol& symbol : board.symbols) {
    symbols.push_back({{"glyph", std::string(1, symbol.glyph)},
                       {"shape", kShapeNames.at(static_cast<std::size_t>(symbol.shape))},
                       {"name", symbol.name},
                       {"colour", colour_of_hue(symbol.hue)}});
  }
  return {{"rows", board.grid.rows},
          {"columns", board.grid.columns},
          {"pieces", pack_pieces(board.pieces)},
          {"values", pack_numbers({board.values.begin(), board.values.end()})},
          {"glyphs", pack_numbers({board.glyphs.begin(), board.glyphs.end()})},
          {"symbols", symbols},
          {"pieceName", board.piece_name},
          {"valueName", board.value_name},
          {"scoreName", board.score_name},
          {"jumpName", board.jump_name}};
}

json walk_json(const SceneBoard& board, const Walk& walk) {
  // A gain is stored less its cell's value, which leaves few distinct numbers whatever the problem's rule is.
  std::vector<std::int64_t> moves;
  std::vector<std::int64_t> gains;
  WalkStep before{walk.steps.front().cell, 0};
  for (const WalkStep& step : walk.steps) {
    if (!gains.empty()) moves.push_back(step.cell - before.cell);
    gains.push_back(step.score - before.score - (board.values.empty() ? 0 : board.values[step.cell]));
    before = step;
  }
  json result{{"start", walk.steps.front().cell}, {"moves", pack_numbers(moves)}, {"gains", pack_numbers(gains)}};
  for (const Leg& leg : walk.legs) {
    result["legs"].push_back(
        {{"firstStep", leg.first_step}, {"name", leg.name}, {"cause", leg.cause}, {"colour", colour_of_hue(leg.hue)}});
  }
  if (walk.fault) result["fault"] = {{"cell", walk.fault->cell}, {"explanation", walk.fault->explanation}};
  if (!walk.claim.empty()) result["claim"] = walk.claim;
  if (!walk.remark.empty()) result["remark"] = walk.remark;
  return result;
}

std::string gzipped(const std::string& text) {
  std::string bytes(2 * text.size() + 1024, '\0');
  std::size_t size = 0;
  const std::unique_ptr<archive, decltype(&archive_write_free)> file(archive_write_new(), archive_write_free);
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_write_set_format_raw(file.get());
  archive_write_add_filter_gzip(file.get());
  archive_write_set_options(file.get(), "gzip:!timestamp");
  if (archive_write_open_memory(file.get(), bytes.data(), bytes.size(), &size) != ARCHIVE_OK ||
      archive_write_header(file.get(), entry.get()) != ARCHIVE_OK ||
      archive_write_data(file.get(), text.data(), text.size()) < 0 || archive_write_close(file.get()) != ARCHIVE_OK)
    throw std::runtime_error("a picture could not be compressed");
  return bytes.substr(0, size);
}

}  // namespace

std::string base64(const std::string& bytes) {
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<std::string::const_iterator, 6, 8>>;
  return {Base64(bytes.begin()), Base64(bytes.end())};
}

std::string escape_markup(std::string_view text) {
  std::string escaped = printable(text);
  boost::replace_all(escaped, "&", "&amp;");
  boost::replace_all(escaped, "<", "&lt;");
  boost::replace_all(escaped, ">", "&gt;");
  boost::replace_all(escaped, "\"", "&quot;");
  return escaped;
}

std::string data_block(const std::string& id, const json& data) {
  std::string text = data.dump(-1, ' ', false, json::error_handler_t::replace);
  // Without a '<', no text in the data can end the element.
  boost::replace_all(text, "<", "\\u003c");
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id, text);
}

std::string assemble_page(const Page& page, const std::string& data_blocks) {
  std::set<std::string> seen;
  std::string script;
  append_module(page.name + "_page.js", seen, script);
  const std::string style = fmt::format("{}{}{}{}", page_colours(), web_file("page.css"), web_file("player.css"),
                                        web_file(page.name + "_page.css"));
  return fmt::format(fmt::runtime(web_file("page.html")), fmt::arg("title", escape_markup(page.title)),
                     fmt::arg("theme", kThemeNames.at(static_cast<std::size_t>(page.theme))), fmt::arg("style", style),
                     fmt::arg("policy", page.is_served ? "; connect-src 'self'; frame-src http://127.0.0.1:*" : ""),
                     fmt::arg("body", web_file(page.name + "_page.html")),
                     fmt::arg("templates", web_file("player.html")), fmt::arg("data", data_blocks),
                     fmt::arg("library", page.has_plots ? web_file("chart.min.js") : ""), fmt::arg("script", script));
}

json pack_numbers(const std::vector<std::int64_t>& numbers) {
  constexpr int kDigitBits = 6;
  std::vector<std::int64_t> alphabet;
  std::unordered_map<std::int64_t, std::uint64_t> index_of;
  for (const std::int64_t number : numbers) {
    if (index_of.try_emplace(number, alphabet.size()).second) alphabet.push_back(number);
  }
  const int bits = alphabet.empty() ? 0 : static_cast<int>(std::bit_width(alphabet.size() - 1));

  std::string digits;
  std::uint64_t waiting = 0;
  int waiting_bits = 0;
  const auto write_digit = [&] {
    digits += static_cast<char>('?' + waiting % (1U << kDigitBits));
    waiting >>= kDigitBits;
    waiting_bits -= kDigitBits;
  };
  for (const std::int64_t number : numbers) {
    waiting |= index_of[number] << waiting_bits;
    waiting_bits += bits;
    while (waiting_bits >= kDigitBits) write_digit();
  }
  if (waiting_bits > 0) write_digit();
  return {{"count", numbers.size()}, {"alphabet", alphabet}, {"digits", digits}};
}

json boards_json(const std::vector<SceneBoard>& boards) {
  json data = json::array();
  for (const SceneBoard& board : boards) data.push_back(board_json(board));
  return data;
}

json answer_json(const std::vector<SceneBoard>& boards, const ShownAnswer& answer) {
  const Outcome& outcome = answer.outcome;
  json data{{"name", answer.name}};
  if (outcome.score) data["score"] = std::to_string(*outcome.score);  // a script's numbers end at 2^53
  if (outcome.is_rejected()) {
    data["rejection"] = {{"verdict", outcome.verdict}, {"headline", outcome.headline()}, {"message", outcome.message}};
  }
  for (std::size_t board = 0; board < answer.walks.size(); ++board) {
    data["walks"].push_back(walk_json(boards[board], answer.walks[board]));
  }
  if (!answer.page.empty()) data["page"] = base64(gzipped(answer.page));
  if (!answer.obstacle.empty()) data["obstacle"] = answer.obstacle;
  if (answer.text) data["text"] = *answer.text;
  if (answer.seconds) data["seconds"] = *answer.seconds;
  return data;
}

json replay_json(const Replay& replay) {
  json data{{"boards", boards_json(replay.boards)},
            {"answers", json::array()},
            {"search", json::array()},
            {"isHigherBetter", replay.is_higher_better},
            {"note", replay.note}};
  for (const ShownAnswer& answer : replay.answers) data["answers"].push_back(answer_json(replay.boards, answer));
  for (const ShownAnswer& answer : replay.search) data["search"].push_back(answer_json(replay.boards, answer));
  for (const auto& [seconds, measure, series, value] : replay.plots)
    data["plots"].push_back({seconds, measure, series, value});
  if (const auto& web = replay.web) data["web"] = {{"url", web->url}, {"input", web->input}, {"seed", web->seed}};
  if (replay.board) data["board"] = *replay.board;
  if (replay.step != kLastStep) data["step"] = replay.step;
  return data;
}

std::string paint_html(const Replay& replay) {
  return assemble_page({replay.title, "replay", !replay.search.empty(), replay.theme, replay.web.has_value()},
                       data_block("replay", replay_json(replay)));
}

}  // namespace ahc::vis
