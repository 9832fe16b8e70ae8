#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>

#include "maze/input.hpp"
#include "maze/random_mazes.hpp"

namespace ahc::maze {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string refusal_of(const std::string& text, const std::string& format = "gems") {
  try {
    maze_from(text, format);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string with_each(const std::string& text, char old, const std::string& replacement) {
  std::string result;
  for (const char byte : text) result += byte == old ? replacement : std::string(1, byte);
  return result;
}

TEST(MazeReader, GivesEachFormatItsGoal) {
  EXPECT_EQ(maze_from("1 3 7\nS0E\n").keys_needed, 7);
  EXPECT_EQ(maze_from("1 4\nSPPT\n", "anykey").keys_needed, 1);
  EXPECT_EQ(maze_from("1 4\n0aA1\n", "boj1194").keys_needed, 0);
  const Maze vault = maze_from("@aazB\n", "allkeys");
  EXPECT_EQ(vault.keys_needed, 2);
  EXPECT_FALSE(vault.ends_at_exit);
}

TEST(MazeReader, ReadsAJsonArrayAsTheBareGrid) {
  const Maze bare = maze_from("@.a\n#A#\n", "allkeys");
  EXPECT_EQ(maze_from(R"(["@.a","#A#"])", "allkeys"), bare);
  EXPECT_EQ(maze_from("[\n  \"@.a\" ,\n  \"#A#\"\n]\n", "allkeys"), bare);
}

TEST(MazeReader, ReadsWhatItWritesHoweverItIsSaved) {
  Rng rng(0);
  for (const Format& format : kFormats) {
    for (int i = 0; i < 200; ++i) {
      const Maze maze = random_maze(rng, format, 12);
      const std::string text = to_text(maze, format);
      for (const std::string& saved : {text, "\uFEFF" + text, text.substr(0, text.size() - 1),
                                       with_each(text, '\n', "\r\n"), with_each(text, '\n', " \t\n\n"),
                                       with_each(text, '\n', "\u00A0\n\u3000"), with_each(text, ' ', "\u3000")}) {
        ASSERT_EQ(maze_from(saved, std::string(format.name)), maze) << saved;
      }
    }
  }
}

TEST(MazeReader, NeverTakesACutFileForASmallerMaze) {
  const std::map<std::string, std::string> whole{{"2\n1 2 0\nSE\n2 2 10\nS.\n.E", "gems"},
                                                 {"2 2\nSP\n.T", "anykey"},
                                                 {R"(["@a","#b"])", "allkeys"},
                                                 {"#########\n#@..a...#\n#.#####.#\n#########", "allkeys"}};
  for (const auto& [text, format] : whole) {
    ASSERT_EQ(refusal_of(text, format), "accepted");
    for (std::size_t size = 0; size < text.size(); ++size) {
      EXPECT_NE(refusal_of(text.substr(0, size), format), "accepted") << text.substr(0, size);
    }
  }
}

TEST(MazeReader, NamesLineColumnAndCause) {
  EXPECT_EQ(refusal_of("2 3 0\nS.E\n..\n"), "maze.txt:3:3: row 2 has 2 cells, not 3");
  EXPECT_EQ(refusal_of("2 3 0\nS.E\n....\n"), "maze.txt:3:4: row 2 has 4 cells, not 3");
  EXPECT_EQ(refusal_of("2 3 0\nS.E\n"), "maze.txt:3:1: the file ends here; expected row 2 of 2");
  EXPECT_EQ(refusal_of("1 3 0\nS.E\n...\n"), "maze.txt:3:1: unexpected '...' after the last row");
  EXPECT_EQ(refusal_of("1 3 0\n..E\n"), "maze.txt:2:1: the maze that begins here has no start 'S'");
  EXPECT_EQ(refusal_of("2 3 0\n.SE\n..S\n"), "maze.txt:3:3: a second start; the first is in row 1, column 2");
  EXPECT_THAT(refusal_of("1 3 0\nSxE\n"), StartsWith("maze.txt:2:2: unknown character 'x'"));
  EXPECT_THAT(refusal_of("1 3 0\nS＃E\n"), StartsWith("maze.txt:2:2: unknown character '＃' (U+FF03)"));
  EXPECT_THAT(refusal_of("1 3 0\nS E\n"), StartsWith("maze.txt:2:2: expected a row of 3 cells"));
  EXPECT_THAT(refusal_of("1 3 -1\nS.E\n"), StartsWith("maze.txt:1:5: expected the kinds of gem needed"));
  EXPECT_THAT(refusal_of("1 3 0\nS\xE9"
                         "E\n"),
              HasSubstr("Save the file as UTF-8"));
  EXPECT_THAT(refusal_of(R"(["@a" "##"])", "allkeys"), StartsWith("maze.txt:1:7: unexpected '\"'"));
  EXPECT_THAT(refusal_of("[]", "allkeys"), HasSubstr("no rows"));
}

TEST(MazeReader, NamesATitleAsTheCause) {
  for (const char* const title : {"Sample Input 1\n", "Input\n"}) {
    EXPECT_THAT(refusal_of(title + std::string("1 2 0\nSE\n")), HasSubstr("title"));
    EXPECT_THAT(refusal_of(title + std::string("@..a..b\n"), "allkeys"), HasSubstr("title"));
    EXPECT_THAT(refusal_of(title + std::string("[\"@.a\"]\n"), "allkeys"), HasSubstr("title"));
  }
}

TEST(MazeReader, RefusesAHugeHeaderAtOnce) {
  EXPECT_THAT(refusal_of("100000 100000 1\nS"), StartsWith("maze.txt:1:1: the maze is too large"));
  EXPECT_THAT(refusal_of("99999999999999999999 1 1\nS"), HasSubstr("from 1 to 100000"));
  EXPECT_THAT(refusal_of("1000000\n1 2 0\nSE\n"), HasSubstr("the number of mazes"));
}

TEST(MazeReader, SuggestsTheFormatThatAFileIsIn) {
  Rng rng(0);
  for (const Format& actual : kFormats) {
    const std::string text = to_text(random_maze(rng, actual, 9), actual);
    for (const Format& given : kFormats) {
      if (given == actual) continue;
      EXPECT_THAT(refusal_of(text, std::string(given.name)), HasSubstr("try --format " + std::string(actual.name)));
    }
  }
}

}  // namespace
}  // namespace ahc::maze
