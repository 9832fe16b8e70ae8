#include "cli/output.hpp"

#include <iostream>

#include "report/summaries.hpp"
#include "stats/number_text.hpp"
#include "support/desktop.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc::cli {

namespace {

std::ostream json_output(nullptr);

}  // namespace

void print_only_json() { json_output.rdbuf(std::cout.rdbuf(nullptr)); }

bool prints_json() { return json_output.rdbuf() != nullptr; }

void print_json(nlohmann::json fields, std::string more) {
  if (!prints_json()) return;
  fields["warnings"] = warnings_so_far();
  more.erase(more.rfind('}'));
  json_output << more << (more.size() > 1 ? "," : "") << json_line(fields).substr(1) << '\n';
}

void print_rows(const Table& table, TableFormat format, std::optional<std::size_t> limit, nlohmann::json fields) {
  std::size_t rows = 0;
  const auto first_rows = [&](const RowSink& sink) {
    rows = 0;
    table.each_row([&](const TableRow& row) {
      if (++rows <= limit.value_or(SIZE_MAX)) sink(row);
    });
  };
  if (prints_json()) {
    const std::string text = render({table.columns, {}, first_rows}, TableFormat::kTypedJson);
    fields["rows_left_out"] = rows - std::min(rows, limit.value_or(rows));
    return print_json(fields, text);
  }
  print_table(std::cout, {table.columns, {}, first_rows}, format);
  if (rows > limit.value_or(rows)) say(fmt::format("{} of {} rows are shown.", *limit, rows));
}

bool flush_output() { return (prints_json() ? json_output : std::cout).flush().good(); }

void print_verbatim(const std::string& text) {
  if (!is_terminal(Stream::kOutput)) {
    std::cout << text;
  } else if (!text.empty()) {
    std::cout << printable(text, "\n\t") << (text.ends_with('\n') ? "" : "\n");
  }
  std::cout.flush();
}

void print_answer(const std::string& answer) {
  constexpr std::ptrdiff_t kShownLines = 10;
  const auto lines = std::ranges::count(answer, '\n');
  if (prints_json() || !is_terminal(Stream::kOutput) || lines <= 2 * kShownLines) return print_verbatim(answer);
  std::size_t start = 0;
  for (auto line = kShownLines; line < lines; ++line) start = answer.find('\n', start) + 1;
  say(fmt::format("The first {} lines are not shown. To see them, add | less to the command.", lines - kShownLines));
  print_verbatim(answer.substr(start));
}

std::string messages_beyond(const std::string& reason, const std::string& messages) {
  const std::string shown = printable(fill_placeholders(messages, {{"\r\n", "\n"}}), "\n\t");
  return reason.find(shown) == std::string::npos ? shown + "\n" : "";
}

int print_batch_text(const BatchOutcome& batch, const std::vector<std::string>& data) {
  std::cout << batch_report(batch, data);
  try {
    check_data_columns(batch.board, data);
  } catch (const InputError& unknown) {
    warn(unknown.what());
  }
  for (const std::string& caution : batch.cautions) warn(caution);
  if (batch.has_failures) say("To see a failed case: ahc show RUN --seed N");
  if (!batch.is_whole) say("Some cases have no verdict. " + batch.resume_advice);
  return batch.is_whole && !batch.has_failures ? kExitDone : kExitFailed;
}

int print_batch(const BatchOutcome& batch, const std::vector<std::string>& data) {
  const int status = print_batch_text(batch, data);
  print_json({}, batch_as_json(batch));
  return status;
}

int print_imports(const std::vector<ImportReport>& reports, nlohmann::json& fields) {
  for (const ImportReport& report : reports) {
    const std::string file = printable(report.file.native());
    if (report.added_cases > 0) {
      std::cout << fmt::format("Imported {} as {}: {}\n", file, report.run->name, counted(report.added_cases, "case"));
    } else if (report.run) {
      std::cout << fmt::format("{} is already here as {}\n", file, report.run->name);
    } else if (report.refusal.empty()) {
      std::cout << fmt::format("{} has no better scores than the runs that are already here\n", file);
    }
  }
  std::cout.flush();
  int status = kExitDone;
  for (const ImportReport& report : reports) {
    const std::string file = report.file.native();
    fields["files"].push_back({{"file", file},
                               {"run", report.run ? nlohmann::json(report.run->name) : nlohmann::json()},
                               {"added_cases", report.added_cases}});
    if (!report.left_out.empty())
      warn(fmt::format("{}: {}. To add them, restore the inputs and run ahc import again", file, report.left_out));
    if (!report.refusal.empty()) warn("not imported: " + report.refusal);
    if (!report.left_out.empty() || !report.refusal.empty()) status = kExitBadInput;
  }
  return status;
}

nlohmann::json show_picture(const Workspace& workspace, const Picture& picture, bool opens_browser) {
  if (!picture.file) {
    std::cout << picture.content << std::flush;
    return {{"picture", picture.content}};
  }
  workspace.own_files().write(*picture.file, picture.content);
  say("wrote " + picture.file->native());
  if (opens_browser) open_in_browser(fs::absolute(*picture.file));
  return {{"file", *picture.file}};
}

}  // namespace ahc::cli
