// The little of Windows that CUDA programs use: integer types, timers and the console.
#pragma once

#define WINAPI
#define APIENTRY
#define CALLBACK
#define MAX_PATH 260
#define INFINITE 0xffffffff
#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define ZeroMemory(target, bytes) memset(target, 0, bytes)
#define CopyMemory memcpy

// A `long` has 32 bits there.
typedef unsigned char BYTE, UCHAR;
typedef unsigned short WORD, USHORT;
typedef unsigned DWORD, UINT, ULONG, UINT32;
typedef unsigned long long ULONGLONG, UINT64, DWORD64;
typedef short SHORT;
typedef int BOOL, INT, LONG, INT32, HRESULT, errno_t;
typedef long long LONGLONG, INT64;
typedef float FLOAT;
typedef size_t SIZE_T;
typedef char CHAR, TCHAR, _TCHAR, *LPSTR, *LPTSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef void VOID, *PVOID, *LPVOID, *HANDLE, *HMODULE, *HINSTANCE, *HWND;
union LARGE_INTEGER {
  struct {
    DWORD LowPart;
    LONG HighPart;
  };
  LONGLONG QuadPart;
};

#define _T(text) text
#define TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _ttoi atoi

BOOL QueryPerformanceCounter(LARGE_INTEGER *count);
BOOL QueryPerformanceFrequency(LARGE_INTEGER *frequency);
DWORD GetTickCount();
ULONGLONG GetTickCount64();
DWORD timeGetTime();
DWORD GetLastError();
void Sleep(DWORD milliseconds);
int getch(), _getch(), kbhit(), _kbhit();
