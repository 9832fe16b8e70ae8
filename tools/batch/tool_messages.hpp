// What a case keeps of the text that its tester or scorer printed beside the score, and the values in that text.
#pragma once

#include <cstddef>

#include "worker/reported_values.hpp"

namespace ahc {

inline constexpr std::size_t kMessagesEndKept = 8 << 10;

// Both ends of a long text, and between them the values of the part that is left out.
std::string abridged_messages(std::string_view messages);

// Appends the lines `name = number`, with _ for the spaces in a name. A name means the same in every solver's runs,
// so it goes to the tool, and the solver's value of that name becomes solver.NAME.
void add_tool_values(ReportedValues& values, std::string_view messages);

// Undoes that.
void remove_tool_values(ReportedValues& values, std::string_view messages);

}  // namespace ahc
