// The files that Clang sees: the disk, in UTF-8, with our own headers mounted over it.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <cstdint>
#include <string>

namespace cudalint {

/// Where a file or folder of `linter/frontend/headers` appears to Clang.
std::string embeddedPath(llvm::StringRef name);
bool isEmbeddedPath(llvm::StringRef path);

/// Changes whenever one of our headers does.
uint64_t embeddedHeadersHash();

/// Where `createFileSystem` puts the precompiled header.
std::string precompiledHeaderPath();

/// `precompiledHeader` is not copied. `failure` gets the name of a file that is there and cannot be
/// read, and the cause: Clang would take it for a missing one.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createFileSystem(llvm::StringRef precompiledHeader = {}, std::string *failure = nullptr);

} // namespace cudalint
