#include "frontend/mend/conventional_helpers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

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

} // namespace cudalint
