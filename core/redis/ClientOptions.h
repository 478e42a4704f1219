#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/redis/Server.h"

namespace lockscope::redis {

enum class Access { ReadOnly, ReadWrite };

struct Timeouts {
    /// For reaching the server and logging in.
    Milliseconds connect = 3s;
    /// For the server to send anything while a reply is owed.
    Milliseconds reply = 3s;
    /// For Server::passwordCommand to end. That time does not count towards `connect`.
    Milliseconds passwordCommand = 30s;
};

struct ClientOptions {
    Server server;
    /// Fixed for the client's life.
    Access access = Access::ReadOnly;
    Timeouts timeouts;
    /// What CLIENT LIST shows, where the server allows it. Empty: none.
    QByteArray name = "lockscope";
    /// It then also finds out whether the server is whole, makes sure that a sentinel's primary has not been replaced,
    /// and waits for an address that has become a replica to lead to the primary again.
    bool takesLocks = false;
    /// For a read-only client of one address: its first commands go there while it asks what that is, which saves a
    /// round trip. Their errors mean nothing until discover() has succeeded.
    bool readsAhead = false;
    /// Its user pauses between tries, so a command to a node that is down fails soon, not at the next reconnection.
    bool failsFast = false;
};

} // namespace lockscope::redis
