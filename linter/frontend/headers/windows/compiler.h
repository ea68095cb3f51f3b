// What MSVC and its C library have without a header of their own. Clang knows `__declspec` and the
// calling conventions. Functions are templates, so that a project's own are preferred to them.
#pragma once

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __forceinline inline
#define __pragma(...)

template <class = void>
void *_aligned_malloc(size_t bytes, size_t alignment);
template <class = void>
void _aligned_free(void *pointer);
template <class T, size_t count>
constexpr size_t _countof(T (&)[count]) {
  return count;
}

template <class = void>
int scanf_s(const char *format, ...);
template <class = void>
int sscanf_s(const char *text, const char *format, ...);
template <class = void>
int fscanf_s(FILE *file, const char *format, ...);
template <class = void>
int printf_s(const char *format, ...);
template <class = void>
int sprintf_s(char *text, ...);
template <class = void>
int strcpy_s(char *target, ...);
template <class = void>
int strcat_s(char *target, ...);
template <class = void>
int fopen_s(FILE **file, const char *path, const char *mode);
template <class = void>
int _stricmp(const char *, const char *);
template <class = void>
int _strnicmp(const char *, const char *, size_t count);
