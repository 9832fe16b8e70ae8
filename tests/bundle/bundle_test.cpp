#include "bundle/bundle.hpp"

#include <gmock/gmock.h>

#include "core/embed.hpp"
#include "core/random.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"

namespace ahc::bundle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Bundling : public testing::Test {
 protected:
  Bundling() {
    for (const auto& [path, code] : KeyValues{{"core/a.hpp", "#pragma once\n#include <vector>\nint library_a;\n"},
                                              {"core/settings.hpp", "#pragma once\n#include \"core/a.hpp\"\n"},
                                              {"host/host.hpp", "#pragma once\n"}}) {
      write_file(library_.folder / path, code);
      library_.provenance.hashes[path] = content_hash(code);
    }
  }

  void write(const std::string& name, const std::string& code) const { write_file(scratch_.path() / name, code); }

  Bundle bundle(const std::string& main, const KeyValues& settings = {}) const {
    return make_bundle({scratch_.path() / "main.cpp", {"main.cpp", main}}, settings, library_, judge_);
  }

  int count(const std::string& piece, const std::string& main) const {
    const std::string code = bundle(main).code;
    int found = 0;
    for (auto at = code.find(piece); at != std::string::npos; at = code.find(piece, at + 1)) ++found;
    return found;
  }

  void expect_refusal(const std::string& main, const std::string& message) const {
    EXPECT_THAT([&] { bundle(main); }, testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }

  Judge judge_ = read_judge();
  ScratchFolder scratch_;
  Library library_{scratch_.path() / "library", "The licence\n", {"c0ffee", "https://example.org/me/ahc", true}};
};

TEST_F(Bundling, LeavesAFileWithoutLocalIncludesAsItIs) {
  const std::string main = R"main(#include "bits/stdc++.h"
#include <atcoder/all>
// #include "a.hpp"
/*
#include "b.hpp"
*/
// goes on \
#include "c.hpp"


const char* text = R"x(
#include "d.hpp" )"
)x";
int big = 1'000; char quote = '"'; const char* open = "/*";
#ifdef LOCAL
#include "not_here.hpp"
#endif
)main";
  EXPECT_EQ(bundle(main).code, main);
  EXPECT_THAT(bundle(main).warnings, IsEmpty());
}

TEST_F(Bundling, ReadsAFileSavedOnWindowsLikeAnyOther) {
  write("a.hpp", "\xEF\xBB\xBF#pragma once\r\nint a;");
  const std::string from_windows = bundle("\xEF\xBB\xBF # include \"a.hpp\" // note\r\nint b;").code;
  write("a.hpp", "#pragma once\nint a;\n");
  EXPECT_EQ(from_windows, bundle("#include \"a.hpp\"\nint b;\n").code);
}

TEST_F(Bundling, InlinesAHeaderOnceOnlyIfItAsksForThat) {
  write("once.hpp", "#pragma once\nint once;\n");
  write("sub/guarded.hpp", "// note\n#ifndef G\n#define G\n#include \"../once.hpp\"\nint guarded;\n#endif\n");
  write("table.inc", "ROW(1)\n");
  const std::string includes = "#include \"sub/guarded.hpp\"\n#include \"once.hpp\"\n#include \"table.inc\"\n";
  EXPECT_EQ(count("int once;", includes + includes), 1);
  EXPECT_EQ(count("int guarded;", includes + includes), 1);
  EXPECT_EQ(count("ROW(1)", includes + includes), 2);
  EXPECT_EQ(count("#pragma once", includes), 0);
}

TEST_F(Bundling, RepeatsUnderAGuardWhatAConditionMayHaveSkipped) {
  const std::string main =
      "#ifdef LOCAL\n#include \"core/a.hpp\"\n#endif\n#include <core/a.hpp>\n#include <core/a.hpp>\n";
  EXPECT_EQ(count("int library_a;", main), 2);
  EXPECT_EQ(count("#include <vector>", main), 2);
  EXPECT_EQ(count("#ifndef AHC_INCLUDED_1\n", main), 2);
}

TEST_F(Bundling, MarksEachStretchOfTheLibrary) {
  const std::string main = "#include \"core/a.hpp\"\nint mine;\n#include \"core/settings.hpp\"\n";
  EXPECT_EQ(count("// Published at https://example.org/me/ahc/tree/c0ffee\n", main), 2);
  EXPECT_EQ(count("// The licence\n", main), 1);
  EXPECT_THAT(bundle(main).code, HasSubstr("End the ahc library ====\nint mine;\n// ==== Begin"));
  EXPECT_THAT(bundle(main).warnings, IsEmpty());
}

TEST_F(Bundling, WarnsOfAChangedHeaderOnlyIfItWentIn) {
  write("library/core/settings.hpp", "int changed;\n");
  EXPECT_THAT(bundle("#include \"core/a.hpp\"\n").warnings, IsEmpty());
  EXPECT_THAT(bundle("#include \"core/settings.hpp\"\n").warnings, ElementsAre(HasSubstr("core/settings.hpp")));
}

TEST_F(Bundling, InventsNoUrl) {
  library_.provenance.remote.clear();
  EXPECT_THAT(bundle("#include \"core/a.hpp\"\n").code, Not(HasSubstr("http")));
  EXPECT_THAT(bundle("#include \"core/a.hpp\"\n").warnings, ElementsAre(HasSubstr("no public URL")));
}

TEST_F(Bundling, KeepsASettingsValueAsText) {
  EXPECT_THAT(bundle("#include \"core/settings.hpp\"\n", {{"AHC_PARAM_x", "\"\\1"}}).code,
              HasSubstr(R"("AHC_PARAM_x=\042\1341\n")"));
  EXPECT_THROW(bundle("#include \"core/settings.hpp\"\n", {{"AHC_PARAM_x", "1\nAHC_WORK=1"}}), InputError);
}

TEST_F(Bundling, NamesTheLineOfWhatCannotBeBundled) {
  write("loop.hpp", "#include \"loop.hpp\"\n");
  expect_refusal("/*\n*/\n#include \"gone.hpp\"\n", "main.cpp:3: cannot find 'gone.hpp'");
  expect_refusal("#include <sys/time.h>\n#include <fmt/format.h>\n", "main.cpp:2: cannot find 'fmt/format.h'");
  expect_refusal("#include HEADER\n", "main.cpp:1: to bundle an #include, write its file name");
  expect_refusal("#include \"host/host.hpp\"\n", "ahc::run");
  expect_refusal("#include \"loop.hpp\"\n", "loop.hpp:1: this file includes itself");
  expect_refusal("\n#endif\n", "main.cpp:2: #endif has no #if");
  expect_refusal("", "main.cpp: the file is empty");
  expect_refusal("#if A\n", "has no #endif");
  expect_refusal("\n/* open\n", "main.cpp:2: a comment");
  expect_refusal("\nauto text = u8R\"x(open)\";\n", "main.cpp:2: a raw string");
  expect_refusal(std::string("i\0n\0", 4), "UTF-8");
  expect_refusal(std::string(judge_.largest_source, 'x'), "512 KiB");
  expect_refusal("\nAHC_EMBED(kTable, \"gone.bin\");\n", "main.cpp:2: cannot find the file 'gone.bin'");
  expect_refusal("char table[] = {\n#embed \"table.bin\"\n};\n", "main.cpp:2: the judge will not have this file");
  expect_refusal("AHC_EMBED(kTable, TABLE_FILE);\n", "main.cpp:1: to bundle this");
}

TEST_F(Bundling, SaysWhatTakesTheSpace) {
  write("weights.bin", std::string(400 << 10, 'w'));
  write("table.hpp", std::string(100 << 10, 't'));
  expect_refusal("#include \"table.hpp\"\nAHC_EMBED(kWeights, \"weights.bin\");\n",
                 "501 KiB  weights.bin\n    101 KiB  ");
}

TEST(Packing, GivesBackBytesOfAnyLength) {
  Rng rng(1);
  for (std::size_t size = 0; size < 300; ++size) {
    std::string bytes(size, '\xff');
    for (char& byte : bytes) byte = rng.chance(0.5) ? byte : static_cast<char>(rng.below(256));
    const std::string text = packed(bytes);
    EXPECT_TRUE(std::ranges::all_of(text, [](char digit) { return digit > '"' && digit <= '~'; }));
    std::vector<std::uint32_t> words(size / 4 + 1);
    const auto unpacked = internal::unpack(text.c_str(), words.data(), size);
    EXPECT_EQ(std::string(unpacked.begin(), unpacked.end()), bytes);
  }
}

TEST(WebAddress, ReadsEverySpellingOfARemoteAndDropsItsSecrets) {
  for (const char* remote : {"git@example.org:me/ahc.git", "ssh://git@example.org:2222/me/ahc",
                             "https://me:secret@example.org/me/ahc.git/", "git://example.org/me/ahc.git"}) {
    EXPECT_EQ(web_address(remote), "https://example.org/me/ahc") << remote;
  }
  for (const char* remote : {"", "/srv/git/ahc.git", "../ahc", "file:///srv/a.b/ahc", "work:me/ahc.git"}) {
    EXPECT_EQ(web_address(remote), "") << remote;
  }
}

TEST(LibraryUrl, PinsTheSettingOrElseTheRemote) {
  const Provenance pushed{"c0ffee", "https://example.org/a", true};
  EXPECT_EQ(library_url(pushed, std::nullopt).url, "https://example.org/a/tree/c0ffee");
  EXPECT_EQ(library_url(pushed, "https://example.org/b.git").url, "https://example.org/b/tree/c0ffee");
  EXPECT_EQ(library_url(pushed, "https://example.org/b?at={commit}").url, "https://example.org/b?at=c0ffee");
  EXPECT_THROW(library_url(pushed, "https://example.org/b\nint x;"), InputError);
  EXPECT_EQ(library_url({"c0ffee", "https://example.org/a"}, std::nullopt).url, std::nullopt);
  EXPECT_EQ(library_url(Provenance{}, "https://example.org/{commit}").url, std::nullopt);
  EXPECT_THAT(library_url(Provenance{}, "https://example.org/b").warning.value(), HasSubstr("commit is unknown"));
}

}  // namespace
}  // namespace ahc::bundle
