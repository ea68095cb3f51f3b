// What a function's text alone says of its variables.
#pragma once

#include "model/walk.h"

namespace cudalint {

/// The variable whose whole value an expression is, under any conversions.
inline const Variable *loadedVariable(const Node &expression) {
  const Node &load = underConversions(expression);
  return load.op == Op::Load && load[0].op == Op::VariableAddress ? load[0].variable : nullptr;
}

/// Whether nothing but its declaration gives a scalar a value: every other mention of it is a read.
inline bool isNeverReassigned(const Function &function, const Variable &variable) {
  if (variable.isConst || variable.storage != Variable::Storage::Local)
    return variable.isConst;
  int otherMentions = 0;
  forEachNode(function.body, [&](const Node &node) {
    const auto isMention = [&](const Node &address) {
      return address.op == Op::VariableAddress && address.variable == &variable &&
             address.place != variable.place;
    };
    otherMentions += isMention(node) - (node.op == Op::Load && isMention(node[0]));
  });
  return otherMentions == 0;
}

/// The variable that `node` gives its first value, if it is a part of a declaration.
inline const Variable *initializedVariable(const Node &node) {
  const bool isFirst = node.op == Op::Store && node[0].op == Op::VariableAddress &&
                       node[0].place == node[0].variable->place;
  return isFirst ? node[0].variable : nullptr;
}

/// What a local variable is declared with, if it keeps that value.
inline const Node *onlyValueOf(const Function &function, const Variable &variable) {
  const Node *value = nullptr;
  forEachNode(function.body, [&](const Node &node) {
    if (initializedVariable(node) == &variable)
      value = &node[1];
  });
  return value && isNeverReassigned(function, variable) ? value : nullptr;
}

} // namespace cudalint
