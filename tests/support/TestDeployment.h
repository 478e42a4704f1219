#pragma once

#include "lockscope/sandbox/Deployment.h"
#include "support/Testing.h"

namespace lockscope::testing {

/// A running deployment, and what tests do to one. An error ends the test program.
class TestDeployment : public Deployment {
public:
    explicit TestDeployment(Options options);

    /// Sends a command to one node or sentinel, and waits for its reply.
    template <typename... Values>
    redis::Reply callOn(const Sandbox& member, const char* name, Values&&... values)
    {
        return required(await(call(&member, redis::Command(name, std::forward<Values>(values)...))));
    }

    /// The node that the sentinels, or the cluster, now give for the key.
    [[nodiscard]] Sandbox& primaryOf(const QByteArray& key);

    /// Marks the key's slot as on its way to another primary, and moves no key yet.
    void openMigration(const QByteArray& key, const Sandbox& target);
    /// Moves the keys of the key's slot to another primary, which clients then reach through ASK.
    void beginMigration(const QByteArray& key, const Sandbox& target);
    /// Gives the slot to that primary, which clients then reach through MOVED.
    void finishMigration(const QByteArray& key, const Sandbox& target);
    /// Of a slot whose migration is open.
    void moveKeys(const redis::Arguments& names, const Sandbox& source, const Sandbox& target);

private:
    static redis::Reply required(const Result<redis::Reply>& reply);
    void migrateKeys(int slot, const Sandbox& source, const Sandbox& target);
};

} // namespace lockscope::testing
