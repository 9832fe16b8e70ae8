// How the contest's judge builds a submission. The facts are in judge.toml.
#pragma once

#include "config/config.hpp"
#include "support/files.hpp"

namespace ahc {

struct JudgesCrate {
  std::string version;
  std::vector<std::string> features;
};

struct Judge {
  std::size_t largest_source = 0;  // in bytes; a submission is under it
  KeyValues variables{};
  std::string cpp_compiler{};
  std::vector<std::string> cpp_flags{};
  std::vector<std::string> cpp_libraries{};
  std::vector<std::string> cpp_other_includes{};
  std::vector<std::string> python_build_arguments{};
  std::vector<std::string> python_packages{};
  std::string rust_version{};
  std::string rust_edition{};
  std::string rust_target{};
  std::vector<std::string> rust_cfg{};
  bool rust_lto = false;
  std::map<std::string, JudgesCrate> rust_crates{};

  bool has_include(const std::string& first_name) const;  // a folder or a header of one of its libraries

  // These leave out what the local compiler lacks.
  std::vector<std::string> flags_for(const std::string& compiler) const;
  std::string local_rust_edition() const;

  std::string rust_flags() const;  // for RUSTFLAGS
};

// The keys of the user's file, which `config` may name, override ours.
Judge read_judge(const Config& config = {}, const fs::path& workspace = {});

}  // namespace ahc
