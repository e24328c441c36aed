import { getSnippet } from './get-snippet';
import { archiveLink, listPinned, moveLink, saveLink, searchLinks, setNote } from './link-tools';
import {
  createSnippet,
  deleteSnippet,
  listFolders,
  searchSnippets,
  updateSnippet,
} from './snippet-tools';
import type { Tool } from './tool';

/** The list never varies with the switches, so a running conversation needs no new one. */
export const tools: readonly Tool[] = [
  searchSnippets,
  getSnippet,
  listFolders,
  createSnippet,
  updateSnippet,
  deleteSnippet,
  searchLinks,
  listPinned,
  saveLink,
  moveLink,
  archiveLink,
  setNote,
];
