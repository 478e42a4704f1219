#pragma once

#include "lockscope/connections/config/Files.h"
#include "lockscope/connections/config/Profiles.h"

/// From files and variables to the settings that an application sees.
namespace lockscope::connections::config {

/// What the application is started with. Empty: whatever its files and the environment say.
struct LaunchOptions {
    QStringList profiles;
    QString platform;
};

/// All of an application's settings, laid over each other in its framework's order.
struct Stack {
    Settings settings;
    Sources sources;
    QStringList notes;
    /// The profiles that were asked for, or that the application uses by itself, before groups and includes.
    QStringList statedProfiles;
    QStringList knownProfiles;
    /// A placeholder takes the profile's name, so that no list of profiles is complete.
    bool takesAnyProfile = false;
    /// What the documents provide for although nothing says which one is in use.
    QStringList rivalProfiles;
    QStringList rivalPlatforms;

    /// The stated profiles as one choice, and then the others.
    [[nodiscard]] QStringList choices() const;
};

/// Refuses the first of the keys that is set, since it has the application load what is not read here.
[[nodiscard]] Result<> refuseOtherSources(const Settings& settings, const QStringList& keys);
/// The same for the `bootstrap` files, which tell of a configuration server.
[[nodiscard]] Result<> refuseInBootstrap(Files& files, const QStringList& keys);

[[nodiscard]] Result<Stack> springStack(Files& files, const LaunchOptions& choice);
[[nodiscard]] Result<Stack> quarkusStack(Files& files, const LaunchOptions& choice);
[[nodiscard]] Result<Stack> micronautStack(Files& files, const LaunchOptions& choice);
[[nodiscard]] Result<Stack> dotenvStack(Files& files, const LaunchOptions& choice);

} // namespace lockscope::connections::config
