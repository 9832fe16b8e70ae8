// What several subcommands print alike.
#pragma once

#include "batch/batch.hpp"
#include "interop/importing.hpp"
#include "pictures/drawing.hpp"
#include "support/json.hpp"
#include "support/table.hpp"

namespace ahc::cli {

// For --json: from now on, standard output gets only what print_json prints.
void print_only_json();
bool prints_json();

// Does nothing without --json. It adds the warnings so far, and the members of `more`, which is an object as text.
void print_json(nlohmann::json fields, std::string more = "{}");

// In any format. With --limit, a message says how many rows are left out.
void print_rows(const Table& table, TableFormat format, std::optional<std::size_t> limit, nlohmann::json fields = {});

// False if standard output could not be written.
bool flush_output();

// Byte for byte into a file or a pipe; a terminal gets control characters escaped, and a last line feed.
void print_verbatim(const std::string& text);

// The same, but a terminal gets only the end of a long answer, so that the solver's standard error stays on screen.
void print_answer(const std::string& answer);

// The tester's or the scorer's messages, to print above a verdict. Empty if the verdict's `reason` has them all.
std::string messages_beyond(const std::string& reason, const std::string& messages);

// Returns the exit status. A name in `data` that no case reported is only a warning, since the cases have run by now.
int print_batch_text(const BatchOutcome& batch, const std::vector<std::string>& data);
int print_batch(const BatchOutcome& batch, const std::vector<std::string>& data);  // and its JSON

// Returns the exit status: bad input, if a file or a case was left out. It adds to the `fields` of --json.
int print_imports(const std::vector<ImportReport>& reports, nlohmann::json& fields);

// To the terminal, or to its file and perhaps the browser. Returns the fields for --json.
nlohmann::json show_picture(const Workspace& workspace, const Picture& picture, bool opens_browser);

}  // namespace ahc::cli
