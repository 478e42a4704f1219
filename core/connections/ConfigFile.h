#pragma once

#include "lockscope/redis/Server.h"

#include <QStringList>

namespace lockscope::connections {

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
    QStringList notes;

    /// The notes, and what to do about the stores for which `server` has no PEM file yet.
    [[nodiscard]] QStringList advice() const;

    bool operator==(const Imported&) const = default;
};

/// Reads a Redisson YAML, or a Spring `.yml` or `.properties`. Placeholders are filled from the environment and from
/// the file itself. With no profile, a file whose profiles lead to different servers is refused. An error never quotes
/// a value.
[[nodiscard]] Result<Imported> importConfig(const QString& path, const QString& profile = {});

/// What importConfig() can be given, if there is a choice: `default`, the profiles in the file, and those that have a
/// file next to it, as `application-prod.yml`.
[[nodiscard]] QStringList springProfilesOf(const QString& path);

} // namespace lockscope::connections
