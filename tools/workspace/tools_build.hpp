// Keeps a contest's tools built, without asking Cargo before every command.
#pragma once

#include <set>

#include "config/config.hpp"

namespace ahc {

// Runs `tools_build` if a tool is missing, or `tool_sources` differ from what the file `stamp` remembers.
// With no sources listed, it always runs. Throws InputError if it fails.
void bring_tools_up_to_date(const ContestTools& tools, const std::filesystem::path& workspace,
                            const std::filesystem::path& stamp);

std::string hash_of_tool_sources(const ContestTools& tools, const std::filesystem::path& workspace);

// Runs `tools_build`, and returns those of `programs` that it wrote, or that a compiler reported as its product.
// None if it fails.
std::set<std::filesystem::path> programs_of_tools_build(const std::set<std::filesystem::path>& programs,
                                                        const ContestTools& tools,
                                                        const std::filesystem::path& workspace);

// Takes the tools as they are for a build of their sources as they are.
void remember_tools_as_built(const ContestTools& tools, const std::filesystem::path& workspace,
                             const std::filesystem::path& stamp);

// Runs a shell command that builds tools. If it fails and uses Cargo, the InputError says how to get a recent one.
void run_tools_build(const std::string& command, const std::filesystem::path& workspace);

inline constexpr const char* kCargoAdvice =
    "The official tools often need a newer Cargo than the system's package. Install rustup from https://rustup.rs, or "
    "run `rustup update`";

}  // namespace ahc
