// Refuses an input in the way that the project refuses others.
#pragma once

#include "analysis/analysis.h"
#include "fixes/edits.h"

namespace cudalint {

struct Precondition {
  enum class Relation : uint8_t { AtMost, AtLeast, MultipleOf };

  std::string value; ///< It binds as tightly as its relation needs.
  Relation relation = Relation::AtMost;
  Int limit = 0;
  std::string complaint; ///< It needs no escape in a literal or in a format.

  std::string holds() const;
  std::string fails() const;
};

class InputChecks {
public:
  /// Reads the whole module, so one should serve many fixes.
  explicit InputChecks(const Analysis &analysis);

  /// Puts a check of each condition before `statement`, which is in the function of `site`.
  /// Nothing if that function has no way to refuse.
  std::optional<Edits> insert(const Event &site, const Statement &statement,
                              llvm::ArrayRef<Precondition> conditions) const;

private:
  /// A statement such as `REQUIRE(n > 0, "no rows")`, which stops unless its condition holds.
  struct Example {
    const Function *user = nullptr;
    Place use;
    Place condition;
    std::string name;
    bool hasMessage = false;
  };

  /// In the pattern, `{0}` is what must hold, `{1}` its opposite, and `{2}` the complaint.
  struct Idiom {
    std::string pattern;
    std::vector<std::string> headers;
  };

  void learnFrom(const Function &user, const Node &node);
  std::optional<Idiom> torchIdiom(const Event &site) const;
  std::optional<Idiom> ownIdiom(const Event &site, bool isInPython) const;
  std::optional<Idiom> idiomAt(const Event &site) const;

  const Analysis &analysis;
  bool hasClassicTorch;
  std::vector<Example> examples;
  std::string thrownType; ///< Empty if the host code never throws.
  bool asserts = false;
};

} // namespace cudalint
