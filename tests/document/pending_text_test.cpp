// Typed and reloaded text on its way into a document: what is held back, and how it is undone and saved.
#include "core/document/pending_text.h"
#include "tests/document/small_document.h"

namespace rigsight {
namespace {

class HeldText : public SmallDocumentTest {
protected:
    std::string shown() const { return pending.textsOf(document).file(0).text(); }

    PendingText pending;
    const std::string unreadable = "<sdf version='1.9'>\n<model name='m'>\n<link name=></model></sdf>";
    const std::string invalid = replaceAll(modelWithLink("a"), "/>", "><pose>x</pose></link>");
};

TEST_F(HeldText, ARunOfTypingIsOneStep) {
    pending.type(document, 0, modelWithLink("ab"), false);
    pending.type(document, 0, modelWithLink("abc"), true);
    pending.type(document, 0, modelWithLink("abcd"), false);
    pending.endRun();
    pending.type(document, 0, modelWithLink("abcde"), true);
    for (const char* name : {"abcd", "abc", "a"}) {
        ASSERT_TRUE(pending.canUndo(document));
        pending.undo(document);
        EXPECT_EQ(linkName(), name);
    }
    EXPECT_FALSE(pending.canUndo(document));
    for (const char* name : {"abc", "abcd", "abcde"}) {
        ASSERT_TRUE(pending.canRedo());
        pending.redo(document);
        EXPECT_EQ(linkName(), name);
    }
    EXPECT_FALSE(pending.canRedo());
}

TEST_F(HeldText, UnchangedTextAddsNoStep) {
    pending.type(document, 0, text(), false);
    pending.apply(document, [] { return Edit(); });
    pending.undo(document);
    pending.redo(document);
    EXPECT_FALSE(pending.canUndo(document));
    EXPECT_FALSE(pending.canRedo());
}

TEST_F(HeldText, TextWithAnErrorIsShownButDoesNotReachTheDocument) {
    for (const std::string& bad : {unreadable, invalid}) {
        pending.type(document, 0, bad, false);
        ASSERT_TRUE(pending.fault());
        EXPECT_EQ(pending.fault()->where.line, 3);
        EXPECT_EQ(shown(), bad);
        EXPECT_EQ(text(), modelWithLink("a"));
    }
    pending.type(document, 0, modelWithLink("a"), false);
    EXPECT_FALSE(pending.fault());
    EXPECT_EQ(document.nextUndo(), nullptr);
}

TEST_F(HeldText, UndoAndRedoPassThroughHeldText) {
    pending.type(document, 0, modelWithLink("b"), false);
    pending.type(document, 0, unreadable, false);
    pending.undo(document);
    EXPECT_FALSE(pending.fault());
    EXPECT_EQ(shown(), modelWithLink("b"));
    pending.redo(document);
    EXPECT_TRUE(pending.fault());
    EXPECT_EQ(shown(), unreadable);
    EXPECT_EQ(linkName(), "b");
}

TEST_F(HeldText, AReloadMayBringAnErrorWhichThenDoesNotBlockTyping) {
    pending.reload(document, {{0, {invalid, {}}}});
    EXPECT_FALSE(pending.fault());
    EXPECT_EQ(text(), invalid);
    EXPECT_FALSE(document.isModified());
    pending.type(document, 0, "<!-- moves the error down -->\n" + invalid, true);
    EXPECT_FALSE(pending.fault());
    pending.undo(document);
    EXPECT_EQ(text(), invalid) << "typing does not join the step of the reload";
}

TEST_F(HeldText, OtherEditsWaitUntilTheErrorIsGone) {
    const auto rename = [&] { pending.apply(document, [&] { return editTo(modelWithLink("b")); }); };
    pending.type(document, 0, invalid, false);
    const Diagnostic refusal = failureOf(rename);
    EXPECT_EQ(refusal.code, "source-unfinished");
    EXPECT_EQ(refusal.where.line, 3);
    EXPECT_THAT(refusal.message, testing::EndsWith(pending.fault()->message));
    pending.undo(document);
    rename();
    EXPECT_EQ(linkName(), "b");
    EXPECT_FALSE(pending.canRedo());
    pending.undo(document);
    EXPECT_EQ(linkName(), "a");
}

TEST_F(HeldText, SavingWritesWhatIsShown) {
    pending.type(document, 0, unreadable, false);
    pending.save(document, SourceSet::OnClash::Refuse);
    EXPECT_EQ(scratch.read("m.sdf"), unreadable);
    EXPECT_TRUE(pending.textsOf(document).modifiedFiles().empty());
}

TEST_F(HeldText, AStepThatOnlyTheDocumentKnowsCanBeUndoneAndRedone) {
    document.apply(editTo(modelWithLink("b")));
    pending.undo(document);
    EXPECT_EQ(linkName(), "a");
    pending.redo(document);
    EXPECT_EQ(linkName(), "b");
}

TEST_F(HeldText, AFileThatWasNeverReadableIsHeldUntilItIsMended) {
    pending.hold(0, unreadable, {Severity::Error, "xml-syntax", {"m.sdf", 3}, "bad"});
    EXPECT_EQ(pending.fault()->message, "bad");
    EXPECT_EQ(shown(), unreadable);
    pending.type(document, 0, modelWithLink("b"), false);
    EXPECT_FALSE(pending.fault());
    EXPECT_EQ(linkName(), "b");
}

} // namespace
} // namespace rigsight
