#include "model/tokens.h"
#include "support/sandbox.h"

#include <random>

namespace cudalint {
namespace {

/// A token that starts a line gets a `^` before it.
Strings split(llvm::StringRef text) {
  Strings words;
  Tokens tokens(text);
  while (const Token token = tokens.next())
    words.push_back((token.startsLine ? "^" : "") + token.text.str());
  return words;
}

TEST(Tokens, PunctuationIsOneCharacterButForScopesAndLaunches) {
  EXPECT_EQ(split("a::k<<<1'0>>>(p->x)"),
            (Strings{"^a", "::", "k", "<<<", "1'0", ">", ">", ">", "(", "p", "-", ">", "x", ")"}));
}

TEST(Tokens, LiteralsHideComments) {
  EXPECT_THAT(split(R"t("/*\"" R"x(")//)x" // end)t"),
              ElementsAre(R"(^"/*\"")", R"t(R"x(")//)x")t", "// end"));
  EXPECT_THAT(split("#error can't // \nx"), ElementsAre("^#", "error", "can", "'t // ", "^x"));
}

TEST(Tokens, ALogicalLineGoesOnAfterABackslashOrAComment) {
  EXPECT_THAT(split("/* a */ #if \\\r\nx /* \n */ y\nz"),
              ElementsAre("^/* a */", "^#", "if", "x", "/* \n */", "y", "^z"));
}

TEST(Tokens, ACopyReadsAheadAndAPartEndsWhereItIsCut) {
  Tokens tokens(llvm::StringRef("one two").take_front(6));
  Tokens ahead = tokens;
  ahead.next();
  EXPECT_EQ(ahead.next().text, "tw");
  EXPECT_FALSE(ahead.next());
  EXPECT_EQ(tokens.next().text, "one");
}

TEST(Tokens, AnyBytesGiveOrderedPartsOfTheText) {
  const std::string alphabet("aR1e.+\"'\\\n\r /*(:<#?\xE9\xC3\0", 22);
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    std::string text(random() % 12, ' ');
    for (char &byte : text)
      byte = alphabet[random() % alphabet.size()];
    const char *reached = text.data();
    Tokens tokens(text);
    while (const Token token = tokens.next()) {
      ASSERT_TRUE(reached <= token.text.begin() && !token.text.empty() &&
                  token.text.end() <= text.data() + text.size())
          << testing::PrintToString(text);
      reached = token.text.end();
    }
  }
}

} // namespace
} // namespace cudalint
