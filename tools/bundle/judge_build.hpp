// Builds and starts a bundle as the judge would: alone in an empty folder, without the user's variables and files.
#pragma once

#include "bundle/submission.hpp"

namespace ahc::bundle {

class CompileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class JudgeBuild {
 public:
  // `cpp_flags` override the judge's. Throws CompileError with the compiler's messages.
  JudgeBuild(const Workspace& workspace, const Submission& submission,
             std::optional<std::vector<std::string>> cpp_flags = {});

  bool can_run() const { return !program_.empty(); }
  Command command(const KeyValues& variables) const;
  const std::vector<std::string>& cpp_flags() const { return *cpp_flags_; }

 private:
  void build_cpp();
  void build_rust();
  void build_python();
  void build_other();
  void compile(const std::vector<std::string>& words, const KeyValues& variables = {});
  void hide_users_files(std::set<fs::path> needed, const std::vector<std::string>& trial);

  const Workspace& workspace_;
  const Submission& submission_;
  std::optional<std::vector<std::string>> cpp_flags_;
  ScratchFolder scratch_;
  fs::path folder_ = fs::canonical(scratch_.path()) / "submission";
  std::vector<std::string> program_;
  std::optional<Process> namespace_;  // keeps the user's files hidden, so that a case need not wait for that
  std::vector<std::string> hiding_;   // the words that enter it
};

}  // namespace ahc::bundle
