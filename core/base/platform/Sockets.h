#pragma once

// The structures for addresses are the same everywhere, but their header is not.
#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#endif
