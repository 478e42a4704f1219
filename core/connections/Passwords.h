#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/connections/Connection.h"

/// Passwords, and saving and removing a connection together with its own. The system's keychain may ask the user to
/// unlock it, and answers only on the main thread, through GLib's event loop.
namespace lockscope::connections {

enum class Secret { Server, Sentinel };

inline constexpr std::array allSecrets{Secret::Server, Secret::Sentinel};

[[nodiscard]] QByteArray passwordOf(const Connection& connection, Secret secret);
void setPassword(Connection& connection, Secret secret, const QByteArray& password);
[[nodiscard]] PasswordSource sourceOf(const Connection& connection, Secret secret);
void setSource(Connection& connection, Secret secret, PasswordSource source);

/// Whether it needs this password and does not hold it.
[[nodiscard]] bool lacks(const Connection& connection, Secret secret);

/// Fills in what is lacking and kept in the keychain. A password belongs to a label and an address, so a connection
/// that was pointed elsewhere gets none.
[[nodiscard]] Task<Result<Connection>> withKeychainPasswords(Connection connection, std::stop_token stop);

/// Saves it, in place of the one labelled `replaced`. Passwords whose source is the keychain go there. If the keychain
/// will not take them, nothing is saved: they are never written anywhere else.
[[nodiscard]] Task<Result<>> save(Connection connection, QString replaced, std::stop_token stop);

/// Removes a saved connection. A password that could not be removed from the keychain is reported as well, though the
/// connection is then gone.
[[nodiscard]] Task<Result<>> forget(QString label, std::stop_token stop);

} // namespace lockscope::connections
