// LLVM's types for the Language Server Protocol, and the ways between them and ours.
#pragma once

#include "model/place.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/LSP/Protocol.h>

namespace cudalint::lsp {

namespace json = llvm::json;
using llvm::lsp::ErrorCode;
using llvm::lsp::Position;
using llvm::lsp::Range;
using llvm::lsp::URIForFile;

/// Gives the URI by which the editor knows a file.
using UriOf = std::function<std::string(const std::string &path)>;

/// The location's columns must already count UTF-16 units.
inline Range rangeOf(const Location &location) {
  const auto fromZero = [](unsigned number) { return static_cast<int>(std::max(number, 1U) - 1); };
  return {{fromZero(location.line), fromZero(location.column)},
          {fromZero(location.endLine), fromZero(location.endColumn)}};
}

/// JSON holds only UTF-8, and a path or a message may be in any encoding.
inline json::Value textValue(llvm::StringRef text) { return json::fixUTF8(text); }

/// The value at the end of a path of keys, or null.
inline const json::Value &valueAt(const json::Value &root,
                                  std::initializer_list<const char *> keys) {
  static const json::Value null = nullptr;
  const json::Value *value = &root;
  for (const char *key : keys)
    value = value && value->getAsObject() ? value->getAsObject()->get(key) : nullptr;
  return value ? *value : null;
}

/// Reads the value at a path of keys. The error names the path.
template <typename T>
llvm::Error readAt(const json::Value &root, std::initializer_list<const char *> keys, T &into) {
  json::Path::Root errors(*std::rbegin(keys));
  using json::fromJSON;
  if (fromJSON(valueAt(root, keys), into, errors))
    return llvm::Error::success();
  return errors.getError();
}

} // namespace cudalint::lsp
