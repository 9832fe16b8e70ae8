#include <gmock/gmock.h>

#include "bundle/inliner.hpp"

namespace ahc::bundle {
namespace {

class RustModules : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& code) const { write_file(scratch_.path() / name, code); }
  std::string inlined(const std::string& main) { return inline_modules({"main.rs", main}, scratch_.path(), files_); }

  ScratchFolder scratch_;
  std::set<fs::path> files_;
};

TEST_F(RustModules, LeavesWhatOnlyLooksLikeAModule) {
  const std::string main = R"rs(// mod a;
/* /* */ mod b; */
fn f<'a>(x: &'a str) -> char { let _ = ("mod c; \" mod d;", r#"" mod e; "#, '\'', '{', 'あ'); '"' }
macro_rules! m { ($n:ident) => { mod $n; } }
#[cfg(test)] mod tests;
)rs";
  EXPECT_EQ(inlined(main), main);
}

TEST_F(RustModules, FindsFilesWhereTheCompilerDoes) {
  write("a.rs", "\xEF\xBB\xBFmod b;\r\n#[path = \"x/y.rs\"] mod c; // end");
  write("a/b/mod.rs", "mod d;");
  write("a/b/d.rs", "D");
  write("x/y.rs", "mod z;");
  write("x/z.rs", "Z");
  write("outer/type.rs", "T");
  EXPECT_EQ(inlined("pub(crate) mod a; mod outer { mod r#type; }"),
            "pub(crate) mod a {\nmod b {\nmod d {\nD\n}\n}\r\n#[path = \"x/y.rs\"] mod c {\nmod z {\nZ\n}\n} // end\n} "
            "mod outer { mod r#type {\nT\n} }");
  EXPECT_EQ(files_.size(), 6U);
}

TEST_F(RustModules, NamesTheLineOfWhatCannotBeBundled) {
  write("again.rs", "#[path = \"again.rs\"] mod again;");
  const auto expect_refusal = [&](const std::string& main, const std::string& message) {
    EXPECT_THAT([&] { inlined(main); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  };
  expect_refusal("\nmod gone;", "main.rs:2: cannot find the file of the module 'gone'");
  expect_refusal("\n\n/* /* */", "main.rs:3: a comment");
  expect_refusal("mod again;", "again.rs:1: this module includes itself");
}

}  // namespace
}  // namespace ahc::bundle
