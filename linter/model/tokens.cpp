#include "model/tokens.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

namespace cudalint {
namespace {

const clang::LangOptions &cudaLanguage() {
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.CPlusPlus17 = true;
    options.CUDA = options.LineComment = options.RawStringLiterals = options.DollarIdents = true;
    return options;
  }();
  return language;
}

size_t lengthOfLineSplices(llvm::StringRef text) {
  llvm::StringRef rest = text;
  while (rest.consume_front("\\\n") || rest.consume_front("\\\r\n")) {
  }
  return text.size() - rest.size();
}

/// The part of Clang's token that is one of ours.
Token firstPartOf(clang::tok::TokenKind kind, llvm::StringRef text) {
  using enum Token::Kind;
  if (kind == clang::tok::raw_identifier)
    return {Name, text};
  if (kind == clang::tok::comment)
    return {Comment, text};
  // Baselines cut a long line between tokens, so `.5e-3` must stay four. The rest is
  // lexed again, which for an endless number would take quadratic time.
  constexpr size_t longestSplitNumber = 200;
  if (kind == clang::tok::numeric_constant && text.size() <= longestSplitNumber)
    return text.starts_with('.') ? Token{Punctuation, text.take_front()}
                                 : Token{Literal, text.take_front(text.find_first_of("+-"))};
  // A quote that is never closed, as in `#error can't`, ends with its line.
  if (clang::tok::isLiteral(kind) || (kind == clang::tok::unknown && text.size() > 1))
    return {Literal, text};
  const bool isWhole = kind == clang::tok::coloncolon || kind == clang::tok::lesslessless;
  return {Punctuation, isWhole ? text : text.take_front()};
}

} // namespace

/// Clang's lexer needs a null byte after the text, so it reads a copy.
struct Tokens::Lexer {
  explicit Lexer(llvm::StringRef text)
      : copy(text.str()),
        raw({}, cudaLanguage(), copy.data(), copy.data(), copy.data() + copy.size()) {
    raw.SetCommentRetentionState(true);
  }

  std::string copy;
  clang::Lexer raw;
};

Tokens::Tokens(llvm::StringRef text) : text(text), lexer(std::make_shared<Lexer>(text)) {}

Token Tokens::next() {
  clang::Token lexed;
  lexer->raw.seek(offset, atLineStart);
  lexer->raw.LexFromRawLexer(lexed);
  if (lexed.is(clang::tok::eof))
    return {Token::Kind::End, text.take_back(0), true};
  const size_t end = lexer->raw.getCurrentBufferOffset();
  const llvm::StringRef spelled = text.slice(end - lexed.getLength(), end);
  Token token = firstPartOf(lexed.getKind(), spelled.drop_front(lengthOfLineSplices(spelled)));
  token.startsLine = lexed.isAtStartOfLine();
  offset = token.text.end() - text.begin();
  atLineStart = token.startsLine && token.kind == Token::Kind::Comment;
  return token;
}

Token Tokens::nextSkippingComments() {
  Token token = next();
  while (token.kind == Token::Kind::Comment)
    token = next();
  return token;
}

} // namespace cudalint
