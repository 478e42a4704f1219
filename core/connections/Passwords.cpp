#include "lockscope/connections/Passwords.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/connections/Store.h"

#include <qt6keychain/keychain.h>

namespace lockscope::connections {

namespace {

constexpr auto keychainService = "lockscope";
constexpr auto timeToUnlock = 2min;

/// Empty if the keychain does not keep it.
QString keychainKey(const Connection& connection, Secret secret)
{
    if (sourceOf(connection, secret) != PasswordSource::Keychain)
        return {};
    const auto key = QString("%1 (%2)").arg(connection.label, connection.server.seeds().front().label());
    return secret == Secret::Server ? key : key + " sentinels";
}

/// A job cannot be cancelled, so it deletes itself when it ends, which may be after this has.
Task<Result<QByteArray>> perform(QKeychain::Job* job, QString key, std::stop_token stop)
{
    Scheduler scheduler;
    AsyncEvent finished;
    Result<QByteArray> outcome = fail(ErrorCode::Storage, Tr::tr("The system keychain did not answer."));
    const QObject listener;
    QObject::connect(job, &QKeychain::Job::finished, &listener, [&] {
        const auto* reading = qobject_cast<QKeychain::ReadPasswordJob*>(job);
        if (job->error() == QKeychain::NoError || job->error() == QKeychain::EntryNotFound) {
            outcome = reading ? reading->binaryData() : QByteArray();
        } else {
            outcome =
                fail(ErrorCode::Storage,
                     Tr::tr("The system keychain cannot be used (%1).").arg(escaped(job->errorString().toUtf8())));
        }
        finished.notify();
    });
    job->setInsecureFallback(false);
    job->setKey(key);
    job->start();
    if (co_await finished.wait(scheduler, now() + timeToUnlock, stop) == Wake::Stopped)
        co_return fail(ErrorCode::Cancelled, Tr::tr("Interrupted."));
    co_return outcome;
}

Task<Result<>> keepPasswords(Connection connection, std::stop_token stop)
{
    for (const auto secret : allSecrets) {
        const auto key = keychainKey(connection, secret);
        if (key.isEmpty() || lacks(connection, secret))
            continue;
        auto* job = new QKeychain::WritePasswordJob(keychainService);
        job->setBinaryData(passwordOf(connection, secret));
        if (const auto kept = co_await perform(job, key, stop); !kept)
            co_return fail(kept.error());
    }
    co_return Result<>();
}

Task<Result<>> dropPasswords(Connection former, Connection successor, std::stop_token stop)
{
    for (const auto secret : allSecrets) {
        const auto key = keychainKey(former, secret);
        if (key.isEmpty() || key == keychainKey(successor, secret))
            continue;
        auto* job = new QKeychain::DeletePasswordJob(keychainService);
        if (const auto dropped = co_await perform(job, key, stop); !dropped) {
            co_return fail(dropped.error().code,
                           Tr::tr("That is done, but the password “%1” may still be in the keychain. %2")
                               .arg(key, dropped.error().message));
        }
    }
    co_return Result<>();
}

} // namespace

QByteArray passwordOf(const Connection& connection, Secret secret)
{
    const auto& server = connection.server;
    return secret == Secret::Server ? server.password : server.sentinel.value_or(redis::Sentinel()).password;
}

void setPassword(Connection& connection, Secret secret, const QByteArray& password)
{
    if (secret == Secret::Server)
        connection.server.password = password;
    else if (connection.server.sentinel)
        connection.server.sentinel->password = password;
}

PasswordSource sourceOf(const Connection& connection, Secret secret)
{
    if (secret == Secret::Server)
        return connection.server.passwordCommand.isEmpty() ? connection.passwordSource : PasswordSource::None;
    return connection.server.sentinel ? connection.sentinelPasswordSource : PasswordSource::None;
}

void setSource(Connection& connection, Secret secret, PasswordSource source)
{
    (secret == Secret::Server ? connection.passwordSource : connection.sentinelPasswordSource) = source;
}

bool lacks(const Connection& connection, Secret secret)
{
    return sourceOf(connection, secret) != PasswordSource::None && passwordOf(connection, secret).isEmpty();
}

Task<Result<Connection>> withKeychainPasswords(Connection connection, std::stop_token stop)
{
    for (const auto secret : allSecrets) {
        const auto key = keychainKey(connection, secret);
        if (key.isEmpty() || !lacks(connection, secret))
            continue;
        auto* job = new QKeychain::ReadPasswordJob(keychainService);
        const auto password = co_await perform(job, key, stop);
        if (!password)
            co_return fail(password.error());
        setPassword(connection, secret, *password);
    }
    co_return connection;
}

Task<Result<>> save(Connection connection, QString replaced, std::stop_token stop)
{
    // First, or a label that is taken would lose its password to this one.
    if (const auto possible = store::checkPut(connection, replaced); !possible)
        co_return possible;
    const auto former = store::find(replaced).value_or(Connection());
    if (const auto kept = co_await keepPasswords(connection, stop); !kept)
        co_return fail(kept.error().code,
                       Tr::tr("%1 Nothing was saved. Have the password asked for instead (--password-from ask).")
                           .arg(kept.error().message));
    if (const auto put = store::put(connection, replaced); !put)
        co_return put;
    co_return co_await dropPasswords(former, connection, stop);
}

Task<Result<>> forget(QString label, std::stop_token stop)
{
    const auto former = store::find(label);
    if (const auto erased = former.and_then([&](const auto&) { return store::erase(label); }); !erased)
        co_return erased;
    const Connection none;
    co_return co_await dropPasswords(*former, none, stop);
}

} // namespace lockscope::connections
