// The functions that the engine calls in its worker.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  report_progress: function (step, work) {
    Module["onProgress"](step, work);
  },
});
