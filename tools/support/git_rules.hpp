// Asks git about checkouts and what it ignores, and keeps it away from what ahc writes. `git stash` or `git clean`
// during a batch would damage or delete the database.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ahc {

// Makes the folder, and lists our files in its .gitignore. The user's own files in it stay visible to git.
void make_results_folder(const std::filesystem::path& folder);

// A folder that only its owner may enter, and in which git ignores everything.
void make_folder_outside_git(const std::filesystem::path& folder);

// In a git checkout, gives a folder of cases a .gitignore if it has none. In one that exists, it names only 0000.txt
// and the like.
void ignore_case_files_in(const std::filesystem::path& folder);

// Paths relative to `folder`, which is "." itself. An ignored folder stands for all in it. The index is only read.
std::vector<std::string> ignored_by_git(const std::filesystem::path& folder);
bool is_ignored_by_git(const std::filesystem::path& file);

bool is_linked_worktree(const std::filesystem::path& folder);  // one that `git worktree add` made

// The places of one workspace in each checkout of its repository. They need not exist.
struct Worktrees {
  std::filesystem::path main;  // the workspace itself, unless that lies in a linked worktree
  std::vector<std::filesystem::path> linked{};
};
Worktrees worktrees_of(const std::filesystem::path& workspace);

// When git added the linked worktree that has this folder. Empty for an empty path.
std::string id_of_worktree(const std::filesystem::path& folder);

// The output's first line. Empty if git fails, or the folder is in no checkout.
std::string line_from_git(const std::vector<std::string>& arguments, const std::filesystem::path& folder);

// An ignore rule does nothing for a file that git tracks already.
void warn_if_git_tracks(const std::filesystem::path& database);

}  // namespace ahc
