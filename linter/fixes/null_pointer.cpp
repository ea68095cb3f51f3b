#include "fixes/edits.h"
#include "fixes/fixes.h"
#include "fixes/source_text.h"

namespace cudalint {
namespace {

/// Whether an address can be stored to, and written a second time with no side effect.
bool isAssignable(const Node &address) {
  if (address.op == Op::VariableAddress)
    return !address.variable->isConst;
  if (address.op == Op::Member)
    return isAssignable(address[0]);
  return address.op == Op::Load && address[0].op == Op::VariableAddress &&
         !address.type->pointsToConst;
}

} // namespace

std::optional<Fix> nullPointerFix(const Release &release) {
  const Function &function = *release.stack->callee;
  const Node &holder = *release.holder;
  const std::optional<Statement> statement = Statements(function).simpleAt(release.place);
  if (!statement || !isAssignable(holder) || statement->place.text().starts_with("return") ||
      !release.place.contains(holder.place) || release.place == holder.place)
    return std::nullopt;
  const std::string name = holder.place.text().str();
  // The old address may still serve as a key or a flag.
  const Place rest{release.place.file, statement->place.end, function.extent.end};
  const bool isDead = holder.op == Op::VariableAddress &&
                      holder.variable->storage == Variable::Storage::Local && !hasWord(rest, name);
  const std::string null = release.place.file->path.ends_with(".c") ? "NULL" : "nullptr";
  return Fix{"Set '" + name + "' to " + null, isDead,
             insertAfter(*statement, {name + " = " + null + ";"})};
}

} // namespace cudalint
