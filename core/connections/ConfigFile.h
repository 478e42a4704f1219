#pragma once

#include "lockscope/redis/Server.h"

#include <QStringList>

namespace lockscope::connections {

/// What an import was read from.
struct Sources {
    QStringList profiles;
    /// The weakest first.
    QStringList files;
    /// The environment variables that gave a value.
    QStringList variables;
    /// The placeholders that were not set, so that their defaults counted.
    QStringList defaulted;
    /// What else could have been chosen.
    QStringList otherProfiles;

    bool operator==(const Sources&) const = default;
};

/// What an application's configuration says about its Redis.
struct Imported {
    redis::Server server;
    /// Why a password that the file means to give could not be had. The rest is sound.
    std::optional<Error> missingPassword;
    std::optional<Error> missingSentinelPassword;
    /// It names Java stores, which cannot be read here.
    bool hasTrustStore = false;
    bool hasKeyStore = false;
    /// Java code then stores a lock under another name than it asks for.
    bool hasNameMapper = false;
    /// Its timeouts, retries and pool sizes, as a load test's `--set` takes them; or why they cannot be read.
    QStringList clientSettings;
    std::optional<Error> clientSettingsError;
    QStringList notes;
    Sources sources;

    /// The server and its sources, in sentences. Whoever imports shows this.
    [[nodiscard]] QString summary() const;
    /// The notes, and what to do about the stores for which `server` has no PEM file yet.
    [[nodiscard]] QStringList advice() const;

    bool operator==(const Imported&) const = default;
};

/// Reads a Redisson YAML, a `.env` file, or a file of a Spring Boot, Quarkus or Micronaut application together with the
/// files and environment variables that the framework would read. What could lead the application to another server,
/// and cannot be followed here, is refused. An error never quotes a password.
[[nodiscard]] Result<Imported> importConfig(const QString& path, const QString& profile = {});

/// The `clientSettings` of such a file.
[[nodiscard]] Result<QStringList> clientSettingsIn(const QString& path, const QString& profile = {});

/// What importConfig() can be given, if there is a choice. What the application would use by itself comes first.
[[nodiscard]] QStringList springProfilesOf(const QString& path);

} // namespace lockscope::connections
