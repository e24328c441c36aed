export interface FileReport {
  file: string;
  /** `unknown` when the file was not recognised. */
  format: string;
  added: number;
  duplicates: number;
  warnings: string[];
  /** Why nothing was read from the file. */
  error?: string;
}

export interface PreviewTitle {
  title: string;
  /** `Work ▸ Email`, and empty for the top level. */
  folder: string;
}

/** Each list holds the first few hundred titles only. */
export interface FilePreview extends FileReport {
  formatLabel: string;
  addedVariables: number;
  addedTitles: PreviewTitle[];
  duplicateTitles: PreviewTitle[];
}
