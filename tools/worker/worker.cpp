#include "worker/worker.hpp"

#include <stdexcept>
#include <utility>

#include "support/json.hpp"
#include "worker/job_json.hpp"

namespace ahc {

std::string Attempt::abridged_errors() const {
  if (errors.size() <= 2 * kErrorsEndKept) return errors;
  return errors.substr(0, kErrorsEndKept) + gap_in_errors(outcome.errors_bytes - 2 * kErrorsEndKept) +
         errors.substr(errors.size() - kErrorsEndKept);
}

Worker::Worker(const fs::path& scratch_parent, fs::path program)
    : program_(std::move(program)), scratch_(scratch_parent) {}

Attempt Worker::attempt(Job job, std::string_view input) {
  job.input_file = scratch_.path() / "input";
  job.answer_file = scratch_.path() / "answer";
  job.errors_file = scratch_.path() / "errors";
  job.tester_log_file = scratch_.path() / "tester-log";
  try {
    write_file(job.input_file, input);
    Attempt attempt{ask(job)};
    if (attempt.outcome.ending == Ending::kFault) return attempt;
    attempt.answer = read_file(job.answer_file, kLargestAnswer).content;
    attempt.errors = read_file(job.errors_file).content;
    if (!job.tester.empty()) attempt.tester_log = read_file(job.tester_log_file).content;
    return attempt;
  } catch (const std::exception& error) {
    return {{.ending = Ending::kFault, .fault = error.what()}};
  }
}

Outcome Worker::ask(const Job& job) {
  if (!process_) process_.emplace(Command{{program_, scratch_.path()}}, ErrorStream::kOurs, Process::Group::kOwn);
  process_->write(nlohmann::json(job).dump() + "\n");
  if (const auto line = process_->read_line()) return nlohmann::json::parse(*line).get<Outcome>();
  const int status = process_->wait();
  process_.reset();
  throw std::runtime_error("the worker died with status " + std::to_string(status));
}

}  // namespace ahc
