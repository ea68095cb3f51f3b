#include "report/known/identity.h"

#include "model/tokens.h"
#include "report/formats/portable.h"
#include "report/printable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <set>

namespace cudalint {
namespace {

constexpr size_t longestCode = 200;
constexpr unsigned contextLines = 2;
constexpr size_t contextDigits = 6;

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string codeOn(const Location &at, Sources &sources) {
  std::string code;
  Tokens tokens(sources.line(at));
  const char *previousEnd = nullptr;
  size_t length = 0; // Without the spaces, so that they cannot move the cut.
  for (Token token = tokens.nextSkippingComments(); token && length < longestCode;
       token = tokens.nextSkippingComments()) {
    if (previousEnd && previousEnd != token.text.begin())
      code += ' ';
    code += token.text.take_front(longestCode);
    length += token.text.size();
    previousEnd = token.text.end();
  }
  return printable(asUtf8(code));
}

} // namespace

std::string hashOf(llvm::StringRef text) {
  return llvm::utohexstr(llvm::xxh3_64bits(text), /*LowerCase=*/true, /*Width=*/16);
}

std::string Identity::key() const { return path + "\t" + rule + "\t" + withoutSpaces(code); }

Identity identityOf(const Finding &finding, Sources &sources, llvm::StringRef root) {
  const Location &at = finding.anchor.path.empty() ? finding.location : finding.anchor;
  std::string around;
  for (unsigned distance = 1; distance <= contextLines; ++distance)
    for (const unsigned line : {at.line - distance, at.line + distance})
      around += codeOn({at.path, line}, sources) + "\n";
  return {printable(pathInRepository(at.path, root)), finding.rule, codeOn(at, sources),
          hashOf(withoutSpaces(around)).substr(0, contextDigits)};
}

Identity detailedIdentityOf(const Finding &finding, Sources &sources, llvm::StringRef root) {
  Identity identity = identityOf(finding, sources, root);
  identity.code += nameOf(finding.severity) + printable(finding.message);
  for (const Note &note : finding.notes)
    identity.code += codeOn(note.location, sources) + printable(note.message);
  return identity;
}

size_t removeKnown(std::vector<Finding> &findings, llvm::ArrayRef<Identity> known,
                   llvm::function_ref<Identity(const Finding &)> identify) {
  std::map<std::string, std::multiset<std::string>> contextsByKey;
  for (const Identity &identity : known)
    contextsByKey[identity.key()].insert(identity.context);
  const auto identities = llvm::to_vector(llvm::map_range(findings, identify));
  std::vector<bool> isKnown(findings.size());
  // Matches in context go first, so that of equal lines the one that was added is left.
  for (const bool needsContext : {true, false}) {
    for (const auto &[index, identity] : llvm::enumerate(identities)) {
      std::multiset<std::string> &contexts = contextsByKey[identity.key()];
      const auto match = needsContext ? contexts.find(identity.context) : contexts.begin();
      if (!isKnown[index] && match != contexts.end()) {
        contexts.erase(match);
        isKnown[index] = true;
      }
    }
  }
  const auto hasFormerEntry = [&](const Finding &finding) {
    if (finding.formerAnchor.path.empty())
      return false;
    Finding former = finding;
    former.anchor = finding.formerAnchor;
    return !contextsByKey[identify(former).key()].empty();
  };
  std::vector<Finding> rest;
  for (const auto &[index, finding] : llvm::enumerate(findings))
    if (!isKnown[index] && !hasFormerEntry(finding))
      rest.push_back(std::move(finding));
  findings = std::move(rest);
  return isKnown.size() - findings.size();
}

} // namespace cudalint
