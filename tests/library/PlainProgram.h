#pragma once

#include "lockscope/locks/Runtime.h"
#include "lockscope/redis/Server.h"

/// What main.cpp sets up, as a service with no Qt of its own would.
namespace lockscope::testing::program {

Runtime& runtime();
const redis::Server& server();

} // namespace lockscope::testing::program
