#include "frontend/recovery/chevrons.h"

namespace cudalint {

std::optional<std::string> closeUpChevrons(llvm::StringRef text) {
  constexpr std::string_view opening = "<< <";
  constexpr llvm::StringLiteral closing = ">> >";
  std::optional<std::string> closedUp;
  // Every header goes through here, and this search is several times as fast as LLVM's.
  const std::string_view searched = text;
  for (size_t at = searched.find(opening); at != std::string_view::npos;
       at = searched.find(opening, at + 1)) {
    if (text.take_front(at).rtrim().ends_with("operator"))
      continue;
    if (!closedUp)
      closedUp = text.str();
    closedUp->replace(at, opening.size(), "<<< ");
    if (const size_t end = text.slice(at, text.find(';', at)).find(closing);
        end != llvm::StringRef::npos)
      closedUp->replace(at + end, closing.size(), " >>>");
  }
  return closedUp;
}

} // namespace cudalint
