#include "frontend/recovery/builtin_attributes.h"

#include "frontend/compiler/user_code.h"

#include <clang/Basic/IdentifierTable.h>

namespace cudalint {

namespace tok = clang::tok;

void BuiltinAttributes::see(const clang::Token &token) {
  if (token.isOneOf(tok::semi, tok::l_brace, tok::r_brace)) {
    boundary = token.getLocation();
    for (auto use = uses.rbegin(); use != uses.rend() && use->declaration.getEnd().isInvalid();
         ++use)
      use->declaration.setEnd(boundary);
  } else if (token.is(tok::kw___attribute)) {
    isInAttribute = true;
    depth = 0;
  } else if (!isInAttribute) {
    return;
  } else if (token.isOneOf(tok::l_paren, tok::r_paren)) {
    depth += token.is(tok::l_paren) ? 1 : -1;
    isInAttribute = depth > 0;
  } else if (token.is(tok::identifier) && depth == 2 &&
             token.getIdentifierInfo()->getName().trim('_') == "cudart_builtin" &&
             isUserCode(sources, token.getLocation())) {
    uses.push_back({token.getLocation(), {boundary, {}}});
  }
}

std::vector<clang::SourceLocation> BuiltinAttributes::locations() const {
  std::vector<clang::SourceLocation> all;
  all.reserve(uses.size());
  for (const Use &use : uses)
    all.push_back(use.location);
  return all;
}

bool BuiltinAttributes::covers(clang::SourceLocation name) const {
  const auto isOrdered = [&](clang::SourceLocation first, clang::SourceLocation second) {
    return first.isInvalid() || second.isInvalid() ||
           sources.isBeforeInTranslationUnit(first, second);
  };
  return llvm::any_of(uses, [&](const Use &use) {
    return isOrdered(use.declaration.getBegin(), name) && isOrdered(name, use.declaration.getEnd());
  });
}

} // namespace cudalint
