#pragma once

#include "lockscope/locks/LockKind.h"
#include "lockscope/redis/Command.h"

namespace lockscope::engine {

/// Kinds on the same side of a name write the same field, so an owner of one re-enters the others.
enum class Side : quint8 { Exclusive, Read, Write };

/// Everything that differs between the kinds of lock.
struct KindTraits {
    enum class Waiting : quint8 {
        OnChannel,   ///< All waiters receive each release.
        InFairQueue, ///< They queue in Redis, and each has a channel of its own.
        ByPolling,   ///< Nothing is published.
    };

    [[nodiscard]] static const KindTraits& of(LockKind kind);

    [[nodiscard]] bool isFair() const { return waiting == Waiting::InFairQueue; }
    [[nodiscard]] bool polls() const { return waiting == Waiting::ByPolling; }
    /// Its holders get in together, and each has a marker key that carries its lease.
    [[nodiscard]] bool isShared() const { return side == Side::Read; }
    [[nodiscard]] bool canBeHandedOver() const { return waiting == Waiting::OnChannel && !isShared(); }
    /// Whether one script can take several.
    [[nodiscard]] bool canBeJoined() const { return side == Side::Exclusive && !isFair(); }

    Side side;
    Waiting waiting;
    bool drawsToken;
    /// The `mode` field of its hash, if it has one.
    const char* mode;
    /// For a fair lock, what its waiters' channels start with.
    QByteArray (*channel)(const QByteArray& name);
    const redis::Script* take;
    const redis::Script* extend;
    const redis::Script* setLease;
    const redis::Script* release;
};

/// One object for each source, since calls are joined by its address.
template <const char* const& Source>
const redis::Script* compiled()
{
    static const redis::Script script(Source);
    return &script;
}

} // namespace lockscope::engine
