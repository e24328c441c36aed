// These run in one window, in this order.
import './snippet-editor.suite';
import './answers.suite';
import './history-and-variables.suite';
import './drafts.suite';
