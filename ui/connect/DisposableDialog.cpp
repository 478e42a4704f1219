#include "ui/connect/DisposableDialog.h"

#include "ui/session/Session.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

void askIfDisposable(Session& session, QWidget* parent)
{
    auto* dialog = named(
        "disposable", new ConfirmDialog(Tr::tr("Is this server disposable?"), Tr::tr("Nobody depends on it"), parent));
    dialog->addFact(Tr::tr("Server"), session.place());
    dialog->addNote(
        makeParagraph(Tr::tr("Load tests and lessons will run on it without asking, as on a sandbox. Its nodes are "
                             "never stopped. This lasts until you close the padlock or change the server.")));
    QObject::connect(&session, &Session::serverChanged, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &session, &Session::markDisposable);
    dialog->open();
}

} // namespace lockscope::ui
