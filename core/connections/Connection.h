#pragma once

#include "lockscope/base/text/Names.h"
#include "lockscope/redis/ClientOptions.h"

#include <memory>

namespace lockscope::connections {

class SshTunnel;

enum class Colour { Blue, Green, Amber, Red };

inline constexpr Names<Colour, 4> colourNames{
    {{Colour::Blue, "blue"}, {Colour::Green, "green"}, {Colour::Amber, "amber"}, {Colour::Red, "red"}}};

/// Where a password comes from when the connection does not hold it.
enum class PasswordSource { None, Keychain, Ask };

inline constexpr Names<PasswordSource, 3> passwordSourceNames{
    {{PasswordSource::None, "none"}, {PasswordSource::Keychain, "keychain"}, {PasswordSource::Ask, "ask"}}};

/// A server, the way to it, and what the user calls it.
struct Connection {
    redis::Server server;
    /// The name that it is saved under. Others need none.
    QString label;
    Colour colour = Colour::Blue;
    /// To read-only: see serverFor().
    bool isLocked = false;
    /// The label of another connection to its server that is saved as read-only: see withSavedLock().
    QString lockedBy;
    /// Lifts both. Whoever then writes must log that.
    bool overridesReadOnly = false;
    /// `[user@]host` of a bastion.
    QString sshHost;
    PasswordSource passwordSource = PasswordSource::None;
    PasswordSource sentinelPasswordSource = PasswordSource::None;
    /// It was imported from a Redisson configuration that has one, so Java's lock names are not the keys.
    bool hasNameMapper = false;
    /// Set by openTunnel(). It stays open while any copy of the connection lives.
    std::shared_ptr<SshTunnel> tunnel;

    [[nodiscard]] bool isReadOnly() const { return isLocked || !lockedBy.isEmpty(); }

    bool operator==(const Connection&) const = default;
};

/// The one way to write access: releases, `exec` and load tests get their server here, and a locked connection is
/// refused with ErrorCode::ReadOnlyClient.
[[nodiscard]] Result<redis::Server> serverFor(const Connection& connection, redis::Access access);

/// Its SSH host or its proxy, or nothing. Behind another, the same address is another server.
[[nodiscard]] QString routeOf(const Connection& connection);

/// Refuses settings that contradict each other or could be misread.
[[nodiscard]] Result<> validate(const Connection& connection);

/// Puts mappings, as AddressMapping::parse() reads them, before the server's own, and in place of those for the same
/// announced address.
[[nodiscard]] Result<> addAddressMappings(redis::Server& server, const QStringList& mappings);
/// What addAddressMappings() reads.
[[nodiscard]] QStringList addressMappingsOf(const redis::Server& server);

/// Lays the fields that are set over the server's own. A server without TLS is refused, since whoever names a
/// certificate does not expect clear text. Paths become absolute.
[[nodiscard]] Result<> addTlsSettings(redis::Server& server, const redis::Tls& settings);

} // namespace lockscope::connections
