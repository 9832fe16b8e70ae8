// What `--param report=yes` shows of a program's searches: a table for each phase when the program ends, the same
// figures as [DATA] lines in a batch, and their course over time in a file beside the trace.
#pragma once

#include <cctype>
#include <cstdio>
#include <list>
#include <memory>
#include <string>

#include "core/context.hpp"
#include "search/label.hpp"

namespace ahc::search {

// The searches of one label, added up. Each kind of search derives its own.
class PhaseReport {
 public:
  virtual ~PhaseReport() = default;

  // The label's report, at the start of one more search. Nothing unless the user asks for reports.
  template <class Report>
  [[gnu::cold]] static Report* begin(const ReportRequest& request, Label label, std::string_view suffix = "") {
    if (!request.is_on) return nullptr;
    const std::string name = concat({label.name != nullptr ? label.name : Report::kName, suffix});
    const int line = label.name != nullptr ? 0 : label.line;
    PhaseReport* found = nullptr;
    int namesakes = 0;
    for (const auto& report : reports().list) {
      namesakes += report->name_ == name;
      if (report->name_ == name && report->line_ == line && dynamic_cast<Report*>(report.get())) found = report.get();
    }
    if (found == nullptr) {
      found = reports().list.emplace_back(std::make_unique<Report>()).get();
      found->name_ = name;
      found->title_ = printable(concat({name, namesakes > 0 ? " " + number_to_string(namesakes + 1) : ""}));
      found->line_ = line;
      found->request_ = request;
      found->plotted_at_ = elapsed_seconds();
    }
    ++found->runs_;
    found->begun_at_ = elapsed_seconds();
    return static_cast<Report*>(found);
  }

  void end() { seconds_ += elapsed_seconds() - begun_at_; }

 protected:
  static double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

  // A batch shows the means of the names ROW__COLUMN as a table.
  void print_data(std::string_view row, const char* column, double value) const {
    if (!request_.is_in_batch) return;
    std::fputs("[DATA] ", stderr);
    for (const unsigned char byte : series_name(row)) {
      if (byte >= 0x80) std::fprintf(stderr, "%02X", byte);  // such names must stay apart
      if (byte < 0x80) std::fputc(std::isalnum(byte) != 0 ? byte : '_', stderr);
    }
    std::fprintf(stderr, "__%s = %.10g\n", column, value);
  }

  // Points are spaced by a share of the time so far, which keeps a plot to some hundreds of them.
  bool is_time_to_plot() const { return elapsed_seconds() > plotted_at_ * 1.02 + 200e-6; }

  double seconds_since_plot() const { return elapsed_seconds() - plotted_at_; }

  // Calls write(point), and point(measure, row, value) writes one point.
  void plot(auto write) {
    plotted_at_ = elapsed_seconds();
    std::FILE* const file = request_.plot_file.empty() ? nullptr : std::fopen(request_.plot_file.c_str(), "a");
    write([&](const char* measure, std::string_view row, double value) {
      if (file == nullptr || !std::isfinite(value)) return;
      std::fprintf(file, "%g\t%s\t%s\t%.10g\n", plotted_at_, measure, series_name(row).c_str(), value);
    });
    if (file != nullptr) std::fclose(file);
  }

 private:
  struct Reports {
    std::list<std::unique_ptr<PhaseReport>> list;

    ~Reports() {
      for (const auto& report : list) {
        std::fprintf(stderr, "%s: %.3f s", report->title_.c_str(), report->seconds_);
        if (report->runs_ > 1) std::fprintf(stderr, " in %d runs", report->runs_);
        report->print();
      }
    }
  };

  static Reports& reports() {
    static thread_local Reports of_this_thread;
    return of_this_thread;
  }

  // The rest of the title's line, and the table.
  virtual void print() const = 0;

  std::string series_name(std::string_view row) const { return concat({title_, row.empty() ? "" : " ", row}); }

  std::string name_;
  std::string title_;
  int line_ = 0;
  ReportRequest request_;
  int runs_ = 0;
  double seconds_ = 0;
  double begun_at_ = 0;
  double plotted_at_ = 0;
};

}  // namespace ahc::search
