#include "project/settings/settings.h"

#include "frontend/compiler/toolkit.h"
#include "model/words.h"
#include "project/files/paths.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {

Level Settings::levelOf(const Rule &rule) const {
  if (const auto stated = levels.find(rule.id.str()); stated != levels.end())
    return stated->second;
  return rule.optIn && !options.strict ? Level::Off : Level::On;
}

std::optional<unsigned> parseArchitecture(llvm::StringRef text) {
  if (!text.consume_front("sm_"))
    text.consume_front("compute_");
  const auto [major, minor] = text.rtrim("af").split('.');
  unsigned number = 0;
  if (minor.size() > 1 || !llvm::to_integer((major + minor).str(), number, 10) || number < 20 ||
      number > 999)
    return std::nullopt;
  return number;
}

llvm::Expected<std::string> resolveCudaPath(llvm::StringRef folder, llvm::StringRef path) {
  if (path == "none")
    return path.str();
  std::string resolved = resolvePath(folder, path);
  if (auto headers = findToolkitHeaders(resolved); !headers)
    return headers.takeError();
  return resolved;
}

std::string unknownName(llvm::StringRef kind, llvm::StringRef name,
                        llvm::ArrayRef<llvm::StringRef> known) {
  std::string message = ("unknown " + kind + " '" + name + "'").str();
  const auto distance = [&](llvm::StringRef to) {
    const unsigned edits = name.edit_distance_insensitive(to);
    const bool sharesWord = llvm::any_of(wordsOf(name), [&](const std::string &word) {
      return llvm::is_contained(wordsOf(to), word);
    });
    const bool isTypo = edits <= std::max<size_t>(name.size() / 3, 2);
    return std::tuple(!to.contains_insensitive(name), !isTypo, !sharesWord, edits);
  };
  const auto *nearest = std::ranges::min_element(known, {}, distance);
  if (known.empty() || distance(*nearest) > std::tuple(true, true, true, 0U))
    return message;
  return message + "; did you mean '" + nearest->str() + "'?";
}

llvm::Expected<const Rule *> ruleNamed(llvm::StringRef id) {
  if (const Rule *rule = findRule(id))
    return rule;
  std::vector<llvm::StringRef> ids;
  for (const Rule *rule : allRules())
    ids.push_back(rule->id);
  return llvm::createStringError(unknownName("rule", id, ids));
}

} // namespace cudalint
