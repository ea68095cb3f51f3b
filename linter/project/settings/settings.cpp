#include "project/settings/settings.h"

#include "frontend/compiler/toolkit.h"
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
  const std::string message = ("unknown " + kind + " '" + name + "'").str();
  const auto *nearest = llvm::min_element(known, [&](llvm::StringRef a, llvm::StringRef b) {
    const auto distance = [&](llvm::StringRef to) {
      return std::pair(!to.contains_insensitive(name), name.edit_distance_insensitive(to));
    };
    return distance(a) < distance(b);
  });
  return known.empty() ? message : message + "; did you mean '" + nearest->str() + "'?";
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
