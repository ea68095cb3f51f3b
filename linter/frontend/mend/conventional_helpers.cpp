#include "frontend/mend/conventional_helpers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Regex.h>
#include <string>

namespace cudalint {

Helper helperNamed(llvm::StringRef name) {
  std::string letters = name.substr(name.rfind(':') + 1).lower();
  llvm::erase(letters, '_');
  return llvm::StringSwitch<Helper>(letters)
      .Cases({"ceildiv", "cdiv", "divceil", "divup", "idivup", "divideup"}, Helper::DividesUp)
      .Cases({"divroundup", "divideroundup", "roundupdiv"}, Helper::DividesUp)
      .Cases({"roundup", "alignup", "alignto"}, Helper::RoundsUp)
      .Default(Helper::None);
}

llvm::StringRef extentIn(llvm::StringRef expression) {
  static const llvm::Regex form(
      "^[A-Za-z_0-9]+(\\.|->)((rows|cols|width|height)(\\(\\))?|(numel|NumElements)\\(\\)|"
      "(size|dim|dim_size|extent)\\([0-9]\\))$");
  llvm::SmallVector<llvm::StringRef> parts;
  return form.match(expression, &parts) ? parts[2] : "";
}

} // namespace cudalint
