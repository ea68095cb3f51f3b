#include "frontend/lower/token_log.h"

#include <clang/Basic/IdentifierTable.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;
using Entry = TokenLog::Entry;
using Entries = TokenLog::Entries;

/// The name that `tokens` end with, before any template arguments. Null if they end otherwise.
const Entry *trailingName(Entries tokens) {
  int depth = 0;
  for (const Entry &entry : llvm::reverse(tokens)) {
    if (depth == 0 && entry.kind != tok::greater && entry.kind != tok::greatergreater)
      return entry.kind == tok::identifier ? &entry : nullptr;
    if (entry.kind == tok::semi)
      break;
    depth += entry.kind == tok::greatergreater ? 2
             : entry.kind == tok::greater      ? 1
             : entry.kind == tok::less         ? -1
                                               : 0;
  }
  return nullptr;
}

/// The name before the last parameter list of the definition that `tokens` start in.
const Entry *definedName(Entries tokens) {
  const Entry *name = nullptr;
  int depth = 0;
  for (const auto [index, entry] : llvm::enumerate(tokens)) {
    if (depth == 0 && (entry.kind == tok::l_brace || entry.kind == tok::semi))
      return entry.kind == tok::l_brace ? name : nullptr;
    if (depth == 0 && entry.kind == tok::l_paren)
      if (const Entry *before = trailingName(tokens.take_front(index)))
        name = before;
    depth = std::max(0, depth + (entry.kind == tok::l_paren) - (entry.kind == tok::r_paren));
  }
  return name; // Its parameter list never ends.
}

bool startsWithKernelAttribute(Entries tokens) {
  return tokens.size() > 3 && tokens[0].kind == tok::kw___attribute && tokens[3].name &&
         tokens[3].name->isStr("global");
}

} // namespace

void TokenLog::see(const clang::Token &token) {
  if (!isInUserFile)
    return;
  followsTemplate |=
      token.is(tok::less) && !entries.empty() && entries.back().kind == tok::kw_template;
  const bool isInTemplate =
      followsTemplate || (!bracesInTemplate.empty() && bracesInTemplate.back());
  entries.push_back({token.getLocation(), token.getKind(), isInTemplate,
                     token.is(tok::identifier) ? token.getIdentifierInfo() : nullptr});
  if (const clang::IdentifierInfo *name = entries.back().name)
    mentionsConcepts |= name->isStr("requires") || name->isStr("concept");
  if (token.is(tok::l_brace))
    bracesInTemplate.push_back(isInTemplate);
  else if (token.is(tok::r_brace) && !bracesInTemplate.empty())
    bracesInTemplate.pop_back();
  followsTemplate &= !token.isOneOf(tok::l_brace, tok::semi);
}

Entries TokenLog::between(clang::SourceLocation first, clang::SourceLocation last) const {
  if (positions.empty()) {
    positions.reserve(entries.size());
    for (const auto [index, entry] : llvm::enumerate(entries))
      positions.try_emplace(entry.location, index);
  }
  size_t begin = positions.lookup_or(first, entries.size()) + 1;
  const size_t end = positions.lookup(last);
  // In an instantiation, Clang ends a `new` that has no initializer at its keyword.
  if (begin < end && entries[begin - 1].kind == tok::kw_new)
    while (begin < end && entries[begin].kind != tok::semi)
      ++begin;
  return begin < end ? Entries(entries).slice(begin, end - begin) : Entries();
}

std::vector<TokenLog::Sighting> TokenLog::kernelDefinitions() const {
  std::vector<Sighting> found;
  for (Entries rest = entries; !rest.empty(); rest = rest.drop_front())
    if (const Entry *name = startsWithKernelAttribute(rest) ? definedName(rest) : nullptr)
      found.push_back({name->name->getName(), name->location, name->isInTemplate});
  return found;
}

std::vector<TokenLog::Sighting> TokenLog::launches() const {
  std::vector<Sighting> found;
  for (const auto [index, entry] : llvm::enumerate(entries)) {
    if (entry.kind != tok::lesslessless || index == 0 ||
        entries[index - 1].kind == tok::kw_operator)
      continue;
    const Entry *name = trailingName(Entries(entries).take_front(index));
    found.push_back({name ? name->name->getName() : "", entry.location, entry.isInTemplate});
  }
  return found;
}

} // namespace cudalint
