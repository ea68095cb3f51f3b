#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <memory>

namespace cudalint {

struct Token {
  enum class Kind : uint8_t { End, Name, Literal, Comment, Punctuation };

  Kind kind = Kind::End;
  llvm::StringRef text;    ///< Punctuation is one character, except for `::` and `<<<`.
  bool startsLine = false; ///< Only blanks and comments precede it on its logical line.

  explicit operator bool() const { return kind != Kind::End; }
  bool isName() const { return kind == Kind::Name; }
};

/// Splits C++ text without preprocessing it. Any bytes are accepted, and a copy reads ahead.
class Tokens {
public:
  explicit Tokens(llvm::StringRef text);

  Token next();
  Token nextSkippingComments();

private:
  struct Lexer;

  llvm::StringRef text;
  std::shared_ptr<Lexer> lexer;
  size_t offset = 0;
  bool atLineStart = true;
};

} // namespace cudalint
