#include "support/shell.hpp"

#include <gmock/gmock.h>

#include "core/random.hpp"
#include "support/process.hpp"

namespace ahc {
namespace {

using testing::ElementsAre;

std::string random_shell_text(Rng& rng, std::string_view alphabet, int longest) {
  std::string text;
  for (int left = rng.between(0, longest); left > 0; --left)
    text += alphabet[rng.below(static_cast<int>(alphabet.size()))];
  return text;
}

// The arguments that the real shell makes of `arguments`, each in brackets.
std::string as_the_shell_reads(const std::string& arguments) {
  return capture({{"/bin/sh", "-c", "printf '[%s]' first " + arguments}}, ErrorStream::kDiscarded).output;
}

TEST(Shell, QuotedWordsComeBackWhole) {
  Rng rng(1);
  for (int trial = 0; trial < 100; ++trial) {
    const std::string word = random_shell_text(rng, "a \t\n'\"\\$*~#=;&|<>()`!{", 8);
    EXPECT_EQ(as_the_shell_reads(shell_quote(word)), "[first][" + word + "]");
    EXPECT_EQ(split_shell_line(shell_quote(word)).words.at(0).text, word);
  }
}

TEST(Shell, SplitsSimpleCommandsAsTheShellDoes) {
  Rng rng(2);
  int compared = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const std::string arguments = random_shell_text(rng, "ab  '\"\\=", 9) + "z";
    try {
      std::string ours;
      for (const ShellWord& word : split_shell_line("first " + arguments).words) ours += "[" + word.text + "]";
      EXPECT_EQ(ours, as_the_shell_reads(arguments)) << arguments;
      ++compared;
    } catch (const InputError&) {
      EXPECT_EQ(as_the_shell_reads(arguments), "") << arguments;
    }
  }
  EXPECT_GT(compared, 100);
}

TEST(Shell, KnowsProgramsAndWrittenFiles) {
  std::vector<std::string> programs;
  std::vector<std::string> written;
  for (const ShellWord& word : split_shell_line("A=1 ./a x <in 2>&1 >>log | b # c").words) {
    if (word.is_program) programs.push_back(word.text);
    if (word.is_written) written.push_back(word.text);
  }
  EXPECT_THAT(programs, ElementsAre("./a", "b"));
  EXPECT_THAT(written, ElementsAre("1", "log"));
}

TEST(Shell, IsSkippedOnlyWhenItWouldChangeNothing) {
  EXPECT_THAT(words_to_run("./a 'b c'"), ElementsAre("./a", "b c"));
  for (const char* command : {"exit 3", "./a $X", "./a *", "X=1 ./a", "./a; ./b", "./a > b"}) {
    EXPECT_THAT(words_to_run(command), ElementsAre("/bin/sh", "-c", command));
  }
}

TEST(Shell, AListKeepsItsEmptyParts) {
  EXPECT_EQ(split_at(":a::bc:", ':'), (std::vector<std::string>{"", "a", "", "bc", ""}));
  EXPECT_EQ(split_at("", ':'), std::vector<std::string>{""});
}

}  // namespace
}  // namespace ahc
