#include "bundle/rust_inliner.hpp"

#include <gmock/gmock.h>

namespace ahc::bundle {
namespace {

class RustModules : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& code) const { write_file(scratch_.path() / name, code); }
  std::string inlined(const std::string& main) { return inline_crate(crate_, {"main.rs", main}, bundle_).code; }

  ScratchFolder scratch_;
  Crate crate_{scratch_.path() / "main.rs", scratch_.path(), {R"(feature="fast")"}};
  Judge judge_ = read_judge();
  Bundle bundle_{&judge_};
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
  EXPECT_EQ(bundle_.files.size(), 6U);
}

TEST_F(RustModules, KeepsTheBuildsFeaturesAndNeedsNothingThatIsOff) {
  const std::string off = R"rs(
#[cfg(any(feature = "slow", not(atcoder)))] mod gone;
#[cfg(test)] fn f<A, B>() { include_str!("gone"); svg::draw(); }
#[cfg(all(unix, debug_assertions,))] mod outer { mod gone; }
#[cfg_attr(feature = "slow", derive(serde::Serialize))] struct S;
fn g() { let feature = "fast"; match 1 { #[cfg(test)] 0 => plot::it(), _ => rand::random() } }
)rs";
  const InlinedCrate made = inline_crate(crate_, {"main.rs", off}, bundle_);
  EXPECT_EQ(made.code, off);
  EXPECT_EQ(made.first_names, (KeyValues{{"rand", "main.rs:6"}}));

  write("a.rs", "A");
  EXPECT_EQ(inlined(R"(#[cfg(all(target_os = "macos", feature = "fast"))] mod a; cfg!(not(feature="fast")))"),
            "#[cfg(all(target_os = \"macos\", all()))] mod a {\nA\n} cfg!(not(all()))");
}

TEST_F(RustModules, IncludesItemsExpressionsAndText) {
  write("items.rs", "fn a() {}");
  write("sum.rs", "1 + 2 // three");
  write("text", "\"\\\r\n");
  EXPECT_EQ(inlined(R"(include!("items.rs"); const N: G<i32, 1> = 2 * include!("sum.rs");)"),
            "fn a() {}\n const N: G<i32, 1> = 2 * (1 + 2 // three\n);");
  EXPECT_EQ(inlined(R"(std::include_str![concat!(env!("CARGO_MANIFEST_DIR"), r"/text",)].len())"),
            "\"\\\"\\\\\\x0d\n\".len()");
}

TEST_F(RustModules, NamesTheLineOfWhatCannotBeBundled) {
  write("again.rs", "#[path = \"again.rs\"] mod again;");
  const auto expect_refusal = [&](const std::string& main, const std::string& message) {
    EXPECT_THAT([&] { inlined(main); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  };
  expect_refusal("\nmod gone;", "main.rs:2: cannot find the file 'gone.rs'");
  expect_refusal(R"rs(include!(concat!(env!("OUT_DIR"), "/a.rs"));)rs", "main.rs:1: to bundle this file");
  expect_refusal("\n\n/* /* */", "main.rs:3: a comment");
  expect_refusal("mod again;", "again.rs:1: this file includes itself");
}

}  // namespace
}  // namespace ahc::bundle
