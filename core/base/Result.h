#pragma once

#include <QCoreApplication>
#include <QString>

#include <tl/expected.hpp>

namespace lockscope {

enum class ErrorCode {
    InvalidInput,   ///< A bad argument, URL or file.
    Unreachable,    ///< The server could not be reached, so the command did not run.
    OutcomeUnknown, ///< The command was sent and no reply came: it may have run, or may still.
    Authentication, ///< The user name or password is missing or wrong.
    Denied,         ///< The server does not allow or know this command.
    WrongType,      ///< The key holds another type of value.
    NoScript,       ///< The server has forgotten a script.
    Refused,        ///< Any other error reply.
    ReadOnlyClient, ///< A write on a client that may only read. Nothing was sent.
    NotOwner,       ///< An unlock by someone who does not hold the lock. Nothing changed.
    LeaseLost,      ///< The lock was held, and was found to be gone.
    Cancelled,      ///< A stop was requested, or the client is closing.
    Storage,        ///< A local file could not be read or written.
    Process,        ///< A child process could not be started.
};

/// How far a connection had come when it failed.
enum class ConnectStage { None, Proxy, Name, Tcp, Tls, Login };

/// A code to branch on and a sentence to show. The message never holds a password or a control character from a server.
struct Error {
    ErrorCode code;
    QString message;
    ConnectStage stage = ConnectStage::None;

    bool operator==(const Error&) const = default;
};

/// The server did not answer, as opposed to answering no.
[[nodiscard]] inline bool isOutage(const Error& error)
{
    return error.code == ErrorCode::Unreachable || error.code == ErrorCode::OutcomeUnknown;
}

template <typename T = void>
using Result = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

[[nodiscard]] inline tl::unexpected<Error> fail(ErrorCode code, QString message)
{
    return fail(Error{code, std::move(message)});
}

/// The translation context of code that is not in a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(lockscope)
};

} // namespace lockscope
