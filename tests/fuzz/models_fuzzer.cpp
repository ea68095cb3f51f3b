#include "fuzz/fuzz.h"
#include "project/cache/stored_model.h"

namespace cudalint {
namespace {

/// Bytes after the value are allowed, so that more inputs reach the comparison.
template <typename T>
void readAndWriteBack(llvm::StringRef bytes) {
  T value;
  Reader reader(bytes);
  reader(value);
  if (reader.failed)
    return;
  Writer writer;
  writer(value);
  require(!writer.failed, "what was read points only into itself");
  const std::optional<T> again = decode<T>(writer.bytes);
  require(again && encode(*again) == writer.bytes, "a value reads back as it was written");
}

} // namespace

void fuzz(llvm::StringRef bytes) {
  readAndWriteBack<ParseResult>(bytes);
  readAndWriteBack<std::vector<Finding>>(bytes);
  readAndWriteBack<UnitCoverage>(bytes);
}

} // namespace cudalint
